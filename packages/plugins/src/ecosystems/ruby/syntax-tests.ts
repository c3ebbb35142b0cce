/** Minitest's methods, Rails' `test` blocks, and the examples of RSpec and Minitest's specs. */
import type { Code, DeclaredTest } from "@hermes-loop/core/plugin/syntax.ts"
import { codeOf, contentOf, isString } from "../../syntax/tokens.ts"
import { all, around, field, is, type Node, outermost, parts, textOf } from "../../syntax/tree.ts"

const EXAMPLE = /^([xf]?(it|specify|example|scenario)|its|test)$/
const GROUP = /^[xf]?(describe|context|feature)$/
const ASSERTION = /^(assert|refute|must|wont)(_|$)|^(flunk|should|should_not|to|not_to|to_not)$/
const SKIP = /^(skip|pending)$/

const calleeOf = (node: Node): string => (is(node, "call") ? textOf(node, "method") : node.text())
const argumentsOf = (call: Node): Node[] => parts(field(call, "arguments"))

export const assertionsOf = (node: Node): Code[] =>
  outermost(all(node, "call").filter((call) => ASSERTION.test(calleeOf(call)))).map((one) => codeOf(one))

const isBlockOf = (names: RegExp, node: Node): boolean =>
  names.test(textOf(node, "method")) &&
  /^(|RSpec)$/.test(textOf(node, "receiver")) &&
  field(node, "block") !== undefined

export const namespaceOf = (node: Node): string =>
  around(node, "class", "module")
    .map((one) => textOf(one, "name").replace(/^::/, ""))
    .join("::")

export const isTestMethod = (node: Node): boolean =>
  is(node, "method") && textOf(node, "name").startsWith("test_") && parts(field(node, "parameters")).length === 0

interface Title {
  readonly text: string
  /** What a runner may report, where that is not the text. */
  readonly pattern?: string
}

/** Rails makes a method's name of the title. */
const titleOf = (call: Node): Title => {
  const [first, second] = argumentsOf(call).filter((one) => !is(one, "pair"))
  if (!first) return { text: call.text().split("\n")[0]?.trim() ?? "", pattern: ".*" }
  const text = isString(first) ? contentOf(first) : first.text().replace(/^:/, "")
  const rest = isString(second) ? ".*" : ""
  if (is(first, "constant", "scope_resolution"))
    return { text, pattern: `(.*::)?${RegExp.escape(text.replace(/^:/, ""))}${rest}` }
  if (!isString(first) || calleeOf(call) === "its") return { text, pattern: ".*" }
  const isRails = calleeOf(call) === "test"
  const pieces = parts(first).map((piece) =>
    is(piece, "string_content") ? RegExp.escape(isRails ? piece.text().replace(/\s+/g, "_") : piece.text()) : ".*",
  )
  const isPlain = !isRails && rest === "" && !pieces.includes(".*") && !text.includes("\\")
  return isPlain ? { text } : { text, pattern: `${isRails ? "test_" : ""}${pieces.join("")}${rest}` }
}

const isSkippedBlock = (call: Node): boolean =>
  calleeOf(call).startsWith("x") ||
  argumentsOf(call)
    .slice(1)
    .some((one) => SKIP.test((textOf(one, "key") || one.text()).replace(/^:/, "")))

/** The entries of an array or hash over which the test, or the code that declares it, loops. */
const rowsOf = (node: Node): Node[] =>
  [...around(node, "call"), ...all(node, "call")]
    .filter((call) => /^each(_pair|_with_index)?$/.test(calleeOf(call)))
    .map((call) => field(call, "receiver"))
    .flatMap((table) => (is(table, "array", "hash", "string_array", "symbol_array") ? parts(table) : []))

const testOf = (node: Node): DeclaredTest => {
  const groups = around(node, "call").filter((call) => isBlockOf(GROUP, call))
  const suite: Title[] =
    groups.length > 0 ? groups.map(titleOf) : [{ text: namespaceOf(node) }].filter(({ text }) => text)
  const title = is(node, "call") ? titleOf(node) : { text: textOf(node, "name") }
  const named = is(node, "call") ? argumentsOf(node).slice(0, 1) : [field(node, "name") ?? node]
  const computed = [...suite, title].flatMap(({ text, pattern }: Title): [string, RegExp][] =>
    pattern === undefined ? [] : [[text, new RegExp(`^${pattern}$`, "s")]],
  )
  const skips = all(node, "call", "identifier").some((one) =>
    is(one, "call")
      ? !field(one, "receiver") && SKIP.test(calleeOf(one))
      : SKIP.test(one.text()) &&
        is(one.parent(), "body_statement", "block_body", "then", "if_modifier", "unless_modifier"),
  )
  const rows = rowsOf(node)
  return {
    ...codeOf(node, [...named, ...rows]),
    name: title.text,
    suite: suite.map(({ text }) => text),
    computedTitles: new Map(computed),
    skipped: skips || [...groups, ...(is(node, "call") ? [node] : [])].some(isSkippedBlock),
    rows: rows.map((row) => codeOf(row)),
    assertions: assertionsOf(node),
  }
}

export const tests = (root: Node): DeclaredTest[] =>
  all(root, "method", "call")
    .filter((node) => (is(node, "call") ? isBlockOf(EXAMPLE, node) : isTestMethod(node)))
    .map(testOf)
