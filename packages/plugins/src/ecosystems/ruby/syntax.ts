import type { Import, Syntax } from "@hermes-loop/core/plugin/syntax.ts"
import { outlineOf } from "../../syntax/outline.ts"
import { contentOf, isString } from "../../syntax/tokens.ts"
import { all, field, type Node, parse, parts, spanOf, textOf } from "../../syntax/tree.ts"
import { functions } from "./syntax-functions.ts"
import { marked } from "./syntax-marks.ts"
import { tests } from "./syntax-tests.ts"

const imports = (root: Node): Import[] =>
  all(root, "call").flatMap((node) => {
    if (!/^(require(_relative)?|load|autoload)$/.test(textOf(node, "method"))) return []
    const path = parts(field(node, "arguments")).find(isString)
    return path ? [{ ...spanOf(node), from: contentOf(path), names: [] }] : []
  })

export const syntax: Syntax = (path, text) => {
  if (!path.endsWith(".rb")) return undefined
  const root = parse("ruby", text)
  return outlineOf(root, { tests, functions, imports, marked: (request) => marked(root, text, request) })
}
