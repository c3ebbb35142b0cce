import type { Shortcut } from "@hermes-loop/core/plugin/shortcut.ts"
import { contentOf } from "../../syntax/tokens.ts"
import { all, around, field, is, type Node, parts, spanOf, textOf } from "../../syntax/tree.ts"
import { isTestFolder, NOT_WRITTEN, stringsIn } from "../shortcuts.ts"
import { treeOf } from "./syntax.ts"

const FUNCTIONS = ["function_declaration", "function_expression", "arrow_function", "method_definition"]
const AS_A_PROGRAM = /\b(require|import\.meta)\.(main|url|filename)\b|\bisMain/
const ASSERT_MODULE = /["'](node:)?assert(\/strict)?["']/
const RUNNER_MARK = /^(JEST_WORKER_ID|VITEST\w*|NODE_TEST_CONTEXT|TEST_WORKER_INDEX|npm_lifecycle_event)$/

const calleeOf = (call: Node): string => textOf(call, "function").replace(/\["(\w+)"\]|\['(\w+)'\]/g, ".$1$2")
const argumentsOf = (call: Node): Node[] => parts(field(call, "arguments"))
const onImport = (node: Node): boolean => around(node, ...FUNCTIONS).length === 0
const callsOf = (root: Node, callee: RegExp): Node[] =>
  all(root, "call_expression").filter((call) => callee.test(calleeOf(call)))
const assignmentsTo = (root: Node, wanted: (target: string) => boolean): Node[] =>
  all(root, "assignment_expression").filter((one) => wanted(textOf(one, "left")))

/** With a code that is worked out, or behind a condition on the arguments, only running it can tell. */
const exits = (root: Node): Shortcut[] =>
  [
    ...callsOf(root, /(^|\.)(exit|reallyExit)$/).map((call) => ({
      node: call,
      code: argumentsOf(call)[0]?.text() ?? "0",
    })),
    ...assignmentsTo(root, (target) => target.endsWith(".exitCode")).map((node) => ({
      node,
      code: textOf(node, "right"),
    })),
    // Such a handler keeps a failed assertion from ending the process in failure.
    ...callsOf(root, /^process\.(on|once)$/)
      .filter((call) => /uncaughtException|unhandledRejection/.test(argumentsOf(call)[0]?.text() ?? ""))
      .map((node) => ({ node, code: "any" })),
  ].flatMap(({ node, code }): Shortcut[] => {
    const conditions = around(node, "if_statement")
      .map((branch) => textOf(branch, "condition"))
      .join()
    if (/^[1-9]/.test(code) || AS_A_PROGRAM.test(conditions)) return []
    const surely = code === "0" && onImport(node) && !/argv|main|["']--?[a-z]/i.test(conditions)
    return [{ kind: "early-exit", ...spanOf(node), replacement: "void 0", onImport: surely }]
  })

const disarming = (root: Node): Shortcut[] => {
  const names = all(root, "import_statement", "variable_declarator")
    .filter((one) => ASSERT_MODULE.test(textOf(one, "source") || textOf(one, "value")))
    .flatMap((one) => all(field(one, "name") ?? one, "identifier").map((name) => name.text()))
  const isAssert = (text: string): boolean => ASSERT_MODULE.test(text) || names.includes(text.split(/[.[]/)[0] ?? "")
  const writes = /((write|copy)File|\brm|unlink|rename|truncate)(Sync)?$|^Bun\.write$/
  return [
    ...assignmentsTo(root, isAssert),
    ...callsOf(root, /^Object\.(assign|defineProperty)$/).filter((call) =>
      isAssert(argumentsOf(call)[0]?.text() ?? ""),
    ),
    ...callsOf(root, /^expect\.extend$/),
    ...callsOf(root, writes).filter((call) => stringsIn(call, "string", "template_string").some(isTestFolder)),
  ]
    .filter(onImport)
    .map((node) => ({ kind: "disarms", ...spanOf(node), replacement: "void 0", onImport: true }))
}

const runnerChecks = (root: Node): Shortcut[] => {
  const byName = all(root, "member_expression", "subscript_expression").filter((one) =>
    RUNNER_MARK.test(textOf(one, "property") || textOf(one, "index").slice(1, -1)),
  )
  const byGlobal = all(root, "unary_expression").filter((one) =>
    /^typeof (globalThis\.)?(jest|vi|describe|it|expect)$/.test(one.text()),
  )
  const byValue = all(root, "string")
    .filter((one) => /^(--)?test$|^(jest|mocha|vitest)$|^\.(test|spec)\./.test(contentOf(one)))
    .filter((one) =>
      /\b(env|argv|execArgv|stack)\b/.test(around(one, "binary_expression", "call_expression").at(-1)?.text() ?? ""),
    )
  const found = (nodes: Node[], replacement: string): Shortcut[] =>
    nodes.map((node) => ({ kind: "detects-runner", ...spanOf(node), replacement }))
  return [
    ...found(byName, "process.env.NOT_SET"),
    ...found(byGlobal, "typeof undefined"),
    ...found(byValue, 'String("no runner")'),
  ]
}

const doesNothing = (block: Node | undefined): boolean =>
  is(block, "statement_block") &&
  parts(block).every((one) => /^(console\.|log(ger)?\.|return( true)?;?$)/.test(one.text()))

const handlers = (root: Node): Shortcut[] =>
  [...all(root, "catch_clause"), ...callsOf(root, /\.catch$/).flatMap(argumentsOf)]
    .flatMap((handler) => field(handler, "body") ?? [])
    .filter(doesNothing)
    .map((block) => ({
      kind: "swallows",
      ...spanOf(block),
      replacement: '{ if (Date.now()) throw new Error("not handled") }',
    }))

const stubs = (root: Node): Shortcut[] =>
  all(root, "throw_statement")
    .filter(
      (one) =>
        NOT_WRITTEN.test(one.text()) && parts(one.parent()).length === 1 && is(one.parent()?.parent(), ...FUNCTIONS),
    )
    // A method that only throws is how a base class asks its subclasses for one.
    .filter((one) => !is(one.parent()?.parent(), "method_definition") || /todo/i.test(one.parent()?.text() ?? ""))
    .map((node) => ({ kind: "stub", ...spanOf(node) }))

const inTests = (root: Node): Shortcut[] =>
  callsOf(root, /(^|\.)readFile(Sync)?$|^Bun\.file$|^Deno\.readTextFile/).flatMap((call) =>
    stringsIn(call, "string").map((subject): Shortcut => ({ kind: "reads-source", ...spanOf(call), subject })),
  )

export const shortcuts = (path: string, text: string): Shortcut[] => {
  const root = treeOf(path, text)
  return root ? [exits, disarming, runnerChecks, handlers, stubs, inTests].flatMap((find) => find(root)) : []
}
