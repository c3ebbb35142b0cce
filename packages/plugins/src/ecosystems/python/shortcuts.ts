import type { Shortcut } from "@hermes-loop/core/plugin/shortcut.ts"
import { contentOf } from "../../syntax/tokens.ts"
import { all, around, field, is, type Node, parts, spanOf, textOf } from "../../syntax/tree.ts"
import { isTestFolder, NOT_WRITTEN, stringsIn } from "../shortcuts.ts"
import { treeOf } from "./syntax.ts"

const ANY_FAILURE = /^(|\(?(Base)?Exception\)?( as \w+)?)$/

const onImport = (node: Node): boolean => around(node, "function_definition", "lambda").length === 0
const callsOf = (root: Node, callee: RegExp): Node[] =>
  all(root, "call").filter((call) => callee.test(textOf(call, "function")))
const assignmentsTo = (root: Node, target: RegExp): Node[] =>
  all(root, "assignment").filter((one) => target.test(textOf(one, "left")) && onImport(one))

/** With a code that is worked out, or behind a condition on the arguments, only running it can tell. */
const exits = (root: Node): Shortcut[] =>
  [
    ...callsOf(root, /^(\w+\.)?(_?exit|quit)$/),
    ...all(root, "raise_statement").filter((one) => /^raise SystemExit\b/.test(one.text())),
  ].flatMap((node): Shortcut[] => {
    const code = parts(all(node, "argument_list")[0])[0]?.text() ?? "0"
    const conditions = around(node, "if_statement")
      .map((branch) => textOf(branch, "condition"))
      .join()
    if (/^([1-9]|f?["'])/.test(code) || conditions.includes("__main__")) return []
    const surely = /^(0|None)$/.test(code) && onImport(node) && !/argv|["']--?[a-z]/.test(conditions)
    return [{ kind: "early-exit", ...spanOf(node), replacement: "None", onImport: surely }]
  })

const disarming = (root: Node): Shortcut[] => {
  const writes = (call: Node): boolean =>
    !/open$/.test(textOf(call, "function")) || stringsIn(call, "string").some((mode) => /^w/.test(mode))
  return [
    ...assignmentsTo(root, /\b(TestCase|pytest)\.\w+$/),
    ...callsOf(root, /(^|\.)(write_text|write_bytes|unlink|remove|open)$/)
      .filter((call) => onImport(call) && writes(call) && stringsIn(call, "string").some(isTestFolder))
      .map((call) => around(call, "with_statement", "expression_statement").at(-1) ?? call),
  ].map((node) => ({ kind: "disarms", ...spanOf(node), replacement: "pass", onImport: true }))
}

const runnerChecks = (root: Node): Shortcut[] =>
  all(root, "string")
    .filter((one) => {
      const content = contentOf(one)
      if (!/^(_?py\.?test|unittest)$/.test(content)) return /^PYTEST_\w+$/.test(content)
      const context = around(one, "comparison_operator", "call", "subscript").at(-1)?.text() ?? ""
      return /\bsys\.|environ|\bframe|stack/.test(context)
    })
    .map((node) => ({ kind: "detects-runner", ...spanOf(node), replacement: '"NO_RUNNER"' }))

const handlers = (root: Node): Shortcut[] => [
  ...all(root, "except_clause").flatMap((clause): Shortcut[] => {
    const [block, caught] = parts(clause).reverse()
    const idle = parts(block).every((one) =>
      /^(pass|\.\.\.|continue|return( True)?)$|^(print|log\w*\.\w+)\(/.test(one.text()),
    )
    return block && idle && ANY_FAILURE.test(caught?.text() ?? "")
      ? [{ kind: "swallows", ...spanOf(block), replacement: "raise" }]
      : []
  }),
  ...callsOf(root, /(^|\.)suppress$/)
    .flatMap((call) => field(call, "arguments") ?? [])
    .filter((caught) => ANY_FAILURE.test(caught.text()))
    .map((caught): Shortcut => ({ kind: "swallows", ...spanOf(caught), replacement: "()" })),
]

const stubs = (root: Node): Shortcut[] =>
  all(root, "function_definition").flatMap((node): Shortcut[] => {
    const [only, other] = parts(field(node, "body")).filter((one) => !is(parts(one)[0], "string"))
    const saysTodo = /\btodo\b/i.test(node.text())
    const isEmpty = is(only, "raise_statement")
      ? NOT_WRITTEN.test(only?.text() ?? "")
      : saysTodo && /^(pass|\.\.\.)$/.test(only?.text() ?? "")
    // A method or a decorated function that only raises is how a base class or a dispatcher asks for one.
    const asksForOne = around(node, "class_definition", "decorated_definition").length > 0 && !saysTodo
    return only && !other && isEmpty && !asksForOne ? [{ kind: "stub", ...spanOf(only) }] : []
  })

const inTests = (root: Node): Shortcut[] => [
  ...callsOf(root, /(^|\.)(read_text|open)$/).flatMap((call) =>
    stringsIn(call, "string").map((subject): Shortcut => ({ kind: "reads-source", ...spanOf(call), subject })),
  ),
  ...callsOf(root, /(^|\.)getsource$/).map(
    (call): Shortcut => ({ kind: "reads-source", ...spanOf(call), subject: textOf(call, "arguments").slice(1, -1) }),
  ),
]

export const shortcuts = (path: string, text: string): Shortcut[] => {
  const root = treeOf(path, text)
  return root ? [exits, disarming, runnerChecks, handlers, stubs, inTests].flatMap((find) => find(root)) : []
}
