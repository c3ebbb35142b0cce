import type { Import, Syntax } from "@hermes-loop/core/plugin/syntax.ts"
import { outlineOf } from "../../syntax/outline.ts"
import { contentOf, isString } from "../../syntax/tokens.ts"
import { all, around, field, is, type Node, parse, parts, spanOf, textOf } from "../../syntax/tree.ts"
import { functions } from "./syntax-functions.ts"
import { marked } from "./syntax-marks.ts"
import { tests } from "./syntax-tests.ts"

const boundIn = (node: Node | undefined): string[] =>
  (node ? all(node, "identifier", "shorthand_property_identifier_pattern") : [])
    .filter((name) => !is(name.next(), "as"))
    .map((name) => name.text())

const imports = (root: Node): Import[] =>
  all(root, "import_statement", "export_statement", "call_expression").flatMap((node) => {
    const isCall = is(node, "call_expression")
    if (isCall && !["require", "import"].includes(textOf(node, "function"))) return []
    const source = isCall ? parts(field(node, "arguments"))[0] : field(node, "source")
    if (!source || !isString(source)) return []
    const binding = isCall
      ? field(around(node, "variable_declarator").at(-1), "name")
      : parts(node).find((part) => is(part, "import_clause"))
    return [{ ...spanOf(node), from: contentOf(source), names: boundIn(binding) }]
  })

/** TypeScript's grammars read JavaScript too, so both have the same kinds of node. */
export const treeOf = (path: string, text: string): Node | undefined =>
  /\.[cm]?ts$/.test(path)
    ? parse("TypeScript", text)
    : /\.([cm]?js|[jt]sx)$/.test(path)
      ? parse("Tsx", text)
      : undefined

export const syntax: Syntax = (path, text) => {
  const root = treeOf(path, text)
  if (!root) return undefined
  return outlineOf(root, {
    tests,
    imports,
    functions: () => functions(root, /\.[cm]?tsx?$/.test(path)),
    marked: (request) => marked(root, text, request),
  })
}
