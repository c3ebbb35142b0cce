import type { Shortcut } from "@hermes-loop/core/plugin/shortcut.ts"
import { all, around, is, type Node, parse, parts, spanOf, textOf } from "../../syntax/tree.ts"
import { stringsIn } from "../shortcuts.ts"

export const shortcuts = (_path: string, text: string): Shortcut[] => {
  const macros = all(parse("rust", text), "macro_invocation")
  const isWholeBody = (node: Node): boolean => {
    const block = around(node, "block").at(-1)
    return (
      is(block?.parent(), "function_item") &&
      parts(block).length === 1 &&
      parts(block)[0]?.text().startsWith(node.text()) === true
    )
  }
  return macros.flatMap((node): Shortcut[] => {
    const name = textOf(node, "macro")
    if (/^cfg!\(\s*test\s*\)$/.test(node.text()))
      return [{ kind: "detects-runner", ...spanOf(node), replacement: "false" }]
    if (/^(todo|unimplemented)$/.test(name) && isWholeBody(node)) return [{ kind: "stub", ...spanOf(node) }]
    const read = name === "include_str" ? stringsIn(node, "string_literal") : []
    return read.map((subject) => ({ kind: "reads-source", ...spanOf(node), subject }))
  })
}
