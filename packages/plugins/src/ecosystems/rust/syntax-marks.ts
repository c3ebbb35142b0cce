/** Marks for Rust. A test runs in a thread that has its name, so a mark needs no hook. */
import type { Marked, MarkRequest } from "@hermes-loop/core/plugin/syntax.ts"
import { inserted, markedNodes } from "../../syntax/marks.ts"
import { field, is, type Node, parts, spanOf } from "../../syntax/tree.ts"
import mark from "./runner-hooks/mark.rs" with { type: "text" }

const ON_ONE_LINE = mark.replace(/^\s*\/\/.*/gm, "").replace(/\s+/g, " ")

const isConst = (node: Node): boolean =>
  parts(node).some((part) => is(part, "function_modifiers") && /\bconst\b/.test(part.text()))

export const marked = (root: Node, text: string, request: MarkRequest): Marked | undefined => {
  if (request.functions.size === 0) return undefined
  const functions = markedNodes(root, ["function_item"], request)
  const insertions = functions.flatMap(({ node, number }) => {
    const body = field(node, "body")
    if (!body || isConst(node)) return []
    const attribute = parts(body).findLast((part) => is(part, "inner_attribute_item"))
    const code = ON_ONE_LINE.replace("NUMBER", `${number}`).replace("LOG", () => JSON.stringify(request.log))
    return { at: attribute ? spanOf(attribute).end : spanOf(body).start + 1, text: code }
  })
  const unmarked = functions.filter(({ node }) => isConst(node)).map(({ declared }) => declared)
  return { text: inserted(text, insertions), language: "rust", unmarked }
}
