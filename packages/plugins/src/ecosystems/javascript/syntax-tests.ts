/** Tests as node:test, Bun, Deno, Jest, Vitest, Mocha, AVA and tape declare them. */
import type { Code, DeclaredTest } from "@hermes-loop/core/plugin/syntax.ts"
import { codeOf, contentOf, isString } from "../../syntax/tokens.ts"
import { all, around, field, is, type Node, outermost, parts, textOf } from "../../syntax/tree.ts"

const TEST = /^([xf]?it|x?test|specify|tape)$/
const GROUP = /^([xf]?describe|x?suite|x?context)$/
const SKIP = /^(x(it|test|describe|suite|context)|skip|skipIf|runIf|if|todo|todoIf|failing|fails|fixme|ignore)$/
const HOOK = /^(before|after|step$|extend$|use$)/
const ASSERTS = /^(assert|expect|should$)/
/** What a test's context object offers besides assertions. */
const CONTEXT = /^(test|end|plan|skip|todo|diagnostic|comment|log|mock|teardown|timeout|before|after)/

/** The names along a chain: `test.skip.each(rows)` gives test, skip and each. */
const namesIn = (node: Node | undefined): string[] => {
  if (is(node, "call_expression")) return namesIn(field(node, "function"))
  if (is(node, "member_expression")) return [...namesIn(field(node, "object")), textOf(node, "property")]
  return [is(node, "identifier", "this") ? (node?.text() ?? "") : ""]
}

const argumentsOf = (call: Node | undefined): Node[] => parts(field(call, "arguments"))
const callbackOf = (call: Node): Node | undefined =>
  argumentsOf(call).find((one) => is(one, "arrow_function", "function_expression", "generator_function"))

const roleOf = (call: Node): "test" | "group" | undefined => {
  const names = namesIn(call)
  const [first = "", second] = names
  if (!TEST.test(first) && !GROUP.test(first) && second !== "test") return undefined
  const [title, ...rest] = argumentsOf(call)
  const isCallee = field(call.parent(), "function")?.id() === call.id()
  if (!title || isCallee || names.some((name) => HOOK.test(name))) return undefined
  if (GROUP.test(first) || (first === "test" && second === "describe")) return callbackOf(call) && "group"
  if (TEST.test(first)) return isString(title) || callbackOf(call) || rest.length > 0 ? "test" : undefined
  return callbackOf(call) && "test"
}

/** Whether the call declares a test, a group of tests or a hook of theirs. */
export const isOfTests = (call: Node): boolean => roleOf(call) !== undefined || HOOK.test(namesIn(call)[0] ?? "")

const titleOf = (call: Node): Node | undefined => {
  const callback = callbackOf(call)?.id()
  return argumentsOf(call).find((one) => one.id() !== callback)
}

const nameOf = (call: Node): string => {
  const title = titleOf(call)
  return title ? (isString(title) ? contentOf(title) : title.text()) : textOf(callbackOf(call), "name")
}

/** What `${…}` stands for, and the `%s` or `$name` of `.each`. */
const PLACEHOLDER = /\$\{[^}]*\}|%[sdifjop#$%]|\$[\w.#]+/

const ESCAPE = /\\(?:u\{\w+\}|u\w{4}|x\w\w|.)/s

/** Matches these pieces of source text with anything between them, and in place of their escapes. */
const patternWith = (pieces: readonly string[]): RegExp => {
  const literal = pieces.flatMap((piece) => piece.split(ESCAPE)).map(RegExp.escape)
  return new RegExp(`^${literal.join("\0").replace(/\0+/g, ".*")}$`, "s")
}

/** The strings of `"adds " + n`, with an empty piece on each side of what is computed. */
const writtenPiecesOf = (node: Node): string[] => {
  if (is(node, "string")) return [contentOf(node)]
  return is(node, "binary_expression") && textOf(node, "operator") === "+"
    ? parts(node).flatMap(writtenPiecesOf)
    : ["", ""]
}

/** Undefined for a title that is reported as it is written. */
const patternOf = (call: Node): RegExp | undefined => {
  const title = titleOf(call)
  if (!title) return undefined
  if (!isString(title)) return patternWith(writtenPiecesOf(title))
  const hasCases = namesIn(call).some((name) => name === "each" || name === "for")
  const isComputed = hasCases || all(title, "template_substitution").length > 0
  const pieces = isComputed ? contentOf(title).split(PLACEHOLDER) : [contentOf(title)]
  if (pieces.length === 1 && !contentOf(title).includes("\\")) return undefined
  return patternWith(pieces)
}

const contextOf = (callback: Node | undefined): string | undefined =>
  (field(callback, "parameter") ?? field(parts(field(callback, "parameters"))[0], "pattern"))?.text()

const isMarkedSkipped = (call: Node): boolean =>
  namesIn(call).some((name) => SKIP.test(name)) ||
  argumentsOf(call)
    .flatMap((one) => (is(one, "object") ? parts(one) : []))
    .some((option) => SKIP.test(textOf(option, "key") || option.text()) && textOf(option, "value") !== "false")

const skipsItself = (call: Node): boolean =>
  /skip|todo/.test(call.text()) &&
  all(call, "call_expression").some((inner) => {
    const [object, method = ""] = namesIn(inner)
    return ["this", contextOf(callbackOf(call))].includes(object) && ["skip", "todo"].includes(method)
  })

/** The elements of an array that is written here, or under this name in the nearest block around it. */
const elementsOf = (node: Node | undefined): Node[] => {
  if (is(node, "as_expression", "satisfies_expression", "parenthesized_expression")) return elementsOf(parts(node)[0])
  if (!node || !is(node, "identifier")) return is(node, "array") ? parts(node) : []
  const declared = around(node, "program", "statement_block")
    .flatMap(parts)
    .flatMap((statement) => parts(field(statement, "declaration") ?? statement))
    .findLast((one) => is(one, "variable_declarator") && textOf(one, "name") === node.text())
  return is(field(declared, "value"), "identifier") ? [] : elementsOf(field(declared, "value"))
}

/** The rows that a loop goes through, or that `.each(rows)` gives a test or a group. */
const rowsOf = (node: Node): Node[] => {
  if (is(node, "for_in_statement")) return elementsOf(field(node, "right"))
  const callee = field(node, "function")
  if (textOf(callee, "property") === "forEach") return elementsOf(field(callee, "object"))
  return is(callee, "call_expression") && /^(each|for)$/.test(namesIn(callee).at(-1) ?? "")
    ? elementsOf(argumentsOf(callee)[0])
    : []
}

export const assertionsOf = (callback: Node | undefined): Code[] => {
  const context = contextOf(callback)
  const asserts = (inner: Node): boolean => {
    const names = namesIn(inner)
    const onContext = names[0] === context && /^(t|st|tt)$/.test(context ?? "") && !CONTEXT.test(names[1] ?? "end")
    return onContext || names.some((name) => ASSERTS.test(name))
  }
  const found = outermost((callback ? all(callback, "call_expression") : []).filter(asserts))
  // Chai ends some assertions in a property, as in `expect(x).to.be.true`.
  const whole = (node: Node): Node => (is(node.parent(), "member_expression") ? whole(node.parent() ?? node) : node)
  return found.map((assertion) => codeOf(whole(assertion)))
}

interface Heading {
  readonly name: string
  readonly pattern: RegExp | undefined
  readonly skipped: boolean
}

/** What a call or a loop means for the tests inside it. Only a test or a group has a heading. */
interface Level {
  readonly heading: Heading | undefined
  readonly rows: readonly Node[]
}

const levelOf = (node: Node): Level => ({
  heading: roleOf(node) && { name: nameOf(node), pattern: patternOf(node), skipped: isMarkedSkipped(node) },
  rows: rowsOf(node),
})

const computedTitlesOf = (headings: readonly Heading[]): Pick<DeclaredTest, "computedTitles"> => {
  const entries = headings.flatMap(({ name, pattern }) => (pattern ? [[name, pattern] as const] : []))
  return entries.length > 0 ? { computedTitles: new Map(entries) } : {}
}

export const tests = (root: Node): DeclaredTest[] => {
  // A group is read once, however many tests it holds.
  const known = new Map<number, Level>()
  const levelsDownTo = (call: Node): Level[] =>
    [...around(call, "for_in_statement", "call_expression"), call].map((node) =>
      known.getOrInsertComputed(node.id(), () => levelOf(node)),
    )

  return all(root, "call_expression")
    .filter((call) => roleOf(call) === "test")
    .map((call) => {
      const levels = levelsDownTo(call)
      const headings = levels.flatMap(({ heading }) => heading ?? [])
      const rows = levels.flatMap((level) => level.rows)
      const title = titleOf(call)
      return {
        ...codeOf(call, [...(title ? [title] : []), ...rows]),
        name: nameOf(call),
        suite: headings.slice(0, -1).map(({ name }) => name),
        ...computedTitlesOf(headings),
        skipped: headings.some(({ skipped }) => skipped) || skipsItself(call) || argumentsOf(call).length === 0,
        rows: rows.map((row) => codeOf(row)),
        assertions: assertionsOf(callbackOf(call)),
      }
    })
}
