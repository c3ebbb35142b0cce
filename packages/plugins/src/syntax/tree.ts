/** Syntax trees, from ast-grep. */
import { createRequire } from "node:module"
import type { SgNode } from "@ast-grep/napi"
import type { Span } from "@hermes-loop/core/plugin/syntax.ts"

export type Node = SgNode
export type Language = "TypeScript" | "Tsx" | "python" | "go" | "rust" | "ruby" | "java"
type Parser = typeof import("@ast-grep/napi")

let parser: Parser | undefined

/** A native addon cannot be bundled, so it is required from where this file is installed, on first use. */
const load = (): Parser => {
  const installed = createRequire(import.meta.url)
  const loaded: Parser = installed("@ast-grep/napi")
  const grammars = ["python", "go", "rust", "ruby", "java"].map((name) => [name, installed(`@ast-grep/lang-${name}`)])
  loaded.registerDynamicLanguage(Object.fromEntries(grammars))
  return loaded
}

/** The root of the tree. Query it with `all`, or with ast-grep's own patterns and rules. */
export const parse = (language: Language, text: string): Node => {
  parser ??= load()
  return parser.parse(language, text).root()
}

export const kindOf = (node: Node | null | undefined): string => String(node?.kind() ?? "")

export const is = (node: Node | null | undefined, ...kinds: readonly string[]): boolean => kinds.includes(kindOf(node))

/** The nodes of these kinds in `node`, itself included, in the order of the text. */
export const all = (node: Node, ...kinds: readonly string[]): Node[] =>
  node.findAll({ rule: { any: kinds.map((kind) => ({ kind })) } })

export const field = (node: Node | null | undefined, name: string): Node | undefined => node?.field(name) ?? undefined

export const textOf = (node: Node | null | undefined, name: string): string => field(node, name)?.text() ?? ""

export const isComment = (node: Node): boolean => kindOf(node).endsWith("comment")

/** The named children, without comments. */
export const parts = (node: Node | null | undefined): Node[] =>
  node?.children().filter((child) => child.isNamed() && !isComment(child)) ?? []

/** The nodes of these kinds around `node`, outermost first. */
export const around = (node: Node, ...kinds: readonly string[]): Node[] =>
  node
    .ancestors()
    .filter((one) => is(one, ...kinds))
    .reverse()

export const spanOf = (first: Node, last: Node = first): Span => {
  const [{ start }, { end }] = [first.range(), last.range()]
  return { start: start.index, end: end.index, line: start.line + 1, endLine: end.line + 1 }
}

/**
 * Gives a function that finds the innermost of `nodes` around a node. For many nodes it is much quicker than `around`, since
 * the parser finds each parent by a walk from the root.
 */
export const innermostOf = (nodes: readonly Node[]): ((inner: Node) => Node | undefined) => {
  const spans = nodes.map((node) => ({ node, ...spanOf(node) }))
  return (inner) => {
    if (spans.length === 0) return undefined
    const { start, end } = spanOf(inner)
    return spans.findLast((one) => one.start <= start && end <= one.end && one.end - one.start > end - start)?.node
  }
}

/** Those that are not inside another of them. */
export const outermost = (nodes: readonly Node[]): Node[] => {
  const ids = new Set(nodes.map((node) => node.id()))
  return nodes.filter((node) => !node.ancestors().some((one) => ids.has(one.id())))
}
