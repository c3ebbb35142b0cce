import type { Import, Syntax } from "@hermes-loop/core/plugin/syntax.ts"
import { outlineOf } from "../../syntax/outline.ts"
import { all, is, type Node, parse, spanOf, textOf } from "../../syntax/tree.ts"
import { functions } from "./syntax-functions.ts"
import { marked } from "./syntax-marks.ts"
import { tests } from "./syntax-tests.ts"

const imports = (root: Node): Import[] =>
  all(root, "import_statement", "import_from_statement").flatMap((node) => {
    const imported = node.fieldChildren("name").map((one: Node) => ({
      from: textOf(one, "name") || one.text(),
      names: [textOf(one, "alias") || (one.text().split(".")[0] ?? "")],
    }))
    return is(node, "import_statement")
      ? imported.map((one) => ({ ...spanOf(node), ...one }))
      : [{ ...spanOf(node), from: textOf(node, "module_name"), names: imported.flatMap(({ names }) => names) }]
  })

export const treeOf = (path: string, text: string): Node | undefined =>
  /\.pyi?$/.test(path) ? parse("python", text) : undefined

export const syntax: Syntax = (path, text) => {
  const root = treeOf(path, text)
  return root && outlineOf(root, { tests, functions, imports, marked: (request) => marked(root, text, request) })
}
