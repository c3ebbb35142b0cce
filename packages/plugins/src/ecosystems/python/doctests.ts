import { all, around, spanOf, textOf } from "../../syntax/tree.ts"
import { blocksMatching } from "../edits.ts"
import type { Example } from "../examples.ts"
import { treeOf } from "./syntax.ts"

/** From a prompt to a blank line or the end of the docstring. */
const EXAMPLE = /^[ \t]*>>> .*(?:\n[ \t]*\S.*)*/gm

export const doctests = (path: string, source: string): Example[] => {
  const root = source.includes(">>>") ? treeOf(path, source) : undefined
  return (root ? all(root, "string_content") : []).flatMap((content) => {
    const owner = around(content, "function_definition", "class_definition")
      .map((one) => textOf(one, "name"))
      .join(".")
    const offset = spanOf(content).start
    return blocksMatching(content.text(), EXAMPLE).map(({ start, end }) => ({
      owner,
      start: offset + start,
      end: offset + end,
    }))
  })
}
