import type { Import, Syntax } from "@hermes-loop/core/plugin/syntax.ts"
import { outlineOf } from "../../syntax/outline.ts"
import { all, is, type Node, parse, parts, spanOf, textOf } from "../../syntax/tree.ts"
import { functions } from "./syntax-functions.ts"
import { marked } from "./syntax-marks.ts"
import { tests } from "./syntax-tests.ts"

const imports = (root: Node): Import[] =>
  all(root, "import_declaration").map((node) => {
    const [path, wildcard] = parts(node)
    return { ...spanOf(node), from: path?.text() ?? "", names: is(wildcard, "asterisk") ? [] : [textOf(path, "name")] }
  })

export const syntax: Syntax = (path, text) => {
  if (!path.endsWith(".java")) return undefined
  const root = parse("java", text)
  return outlineOf(root, { tests, functions, imports, marked: (request) => marked(root, path, text, request) })
}
