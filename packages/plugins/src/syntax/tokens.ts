/** Code as tokens, without what a formatter is free to change. */
import type { Code, Token } from "@hermes-loop/core/plugin/syntax.ts"
import { is, kindOf, type Node, parts, spanOf } from "./tree.ts"

const STRINGS = ["string", "template_string", "string_literal", "interpreted_string_literal", "raw_string_literal"]
const NUMBERS = [
  "number",
  "integer",
  "float",
  "int_literal",
  "float_literal",
  "integer_literal",
  "decimal_integer_literal",
  "hex_integer_literal",
  "decimal_floating_point_literal",
]
/** These have children that do not cover all of their text. */
const WHOLE = ["regex", "char_literal", "rune_literal"]
/** Parentheses directly inside one of these group nothing. */
const UNGROUPED = /statement$|assignment$|declarator$|^argument|^pair$/

export const isString = (node: Node | null | undefined): boolean => is(node, ...STRINGS)

/** What stands between a string's quotes. Only escaped quotes are unescaped. */
export const contentOf = (node: Node): string =>
  node
    .text()
    .replace(/^[a-z]*#*("""|'''|["'`])([\s\S]*)\1#*$/i, "$2")
    .replace(/\\([\s\S])/g, (escaped, character: string) => ("\"'`".includes(character) ? character : escaped))

/** Each question to a node is a call into the parser, which is most of the time here. So its kind is asked once. */
interface Part {
  readonly node: Node
  readonly kind: string
}

const partOf = (node: Node): Part => ({ node, kind: kindOf(node) })

const isDocstring = ({ node, kind }: Part): boolean => {
  const [only, ...others] = kind === "expression_statement" ? parts(node) : []
  return others.length === 0 && is(only, "string")
}

/** Punctuation that may be written or left out. */
const isOptional = ({ kind }: Part, next: Part | undefined, parent: Part): boolean => {
  if (kind === ";") return !["array_expression", "array_type", "token_tree"].includes(parent.kind)
  if (kind === ",") {
    const isLast = next !== undefined && [")", "]", "}"].includes(next.kind)
    return isLast && !(parent.kind.startsWith("tuple") && parts(parent.node).length === 1)
  }
  if (kind !== "(" && kind !== ")") return false
  if (parent.kind === "parenthesized_expression") return UNGROUPED.test(kindOf(parent.node.parent()))
  return (
    parent.kind === "formal_parameters" && is(parent.node.parent(), "arrow_function") && parts(parent.node).length === 1
  )
}

type Word = Pick<Token, "text" | "kind">

/** The token that a node is, or undefined if it has parts. */
const wordOf = ({ node, kind }: Part): Word | undefined => {
  if (STRINGS.includes(kind) && node.isNamed()) {
    const prefix = /^[a-z]*/i.exec(node.text())?.[0].toLowerCase()
    return { text: `${prefix}"${contentOf(node).replaceAll("\r\n", "\n")}"`, kind: "string" }
  }
  if (!WHOLE.includes(kind) && !node.isLeaf()) return undefined
  if (NUMBERS.includes(kind) && node.isNamed()) return { text: node.text(), kind: "number" }
  return { text: node.text(), kind: /identifier$|^constant$/.test(kind) ? "name" : "symbol" }
}

interface Found extends Word {
  readonly node: Node
  /** It stands for the end of an indented block, which is its node. */
  readonly endsBlock?: boolean
}

const wordsOf = (root: Node, without: readonly Node[]): Found[] => {
  const left = new Set(without.map((node) => node.id()))
  const isKept = ({ node }: Part): boolean => left.size === 0 || !left.has(node.id())
  const isCode = ({ kind }: Part): boolean => !kind.endsWith("comment")
  const found: Found[] = []
  const visit = (part: Part): void => {
    const { node, kind } = part
    if (kind === "line_continuation" || isDocstring(part)) return
    const word = wordOf(part)
    if (word?.text.trim()) found.push({ text: word.text, kind: word.kind, node })
    if (word) return
    const children = node.children().map(partOf).filter(isCode)
    // Indentation is layout, but where a block ends is not.
    const indented = kind === "block" && children[0]?.kind !== "{"
    if (indented) found.push({ text: "{", kind: "symbol", node })
    const kept = children.filter(isKept)
    const hasGaps = kept.length < children.length
    kept.forEach((child, at) => {
      if (!(hasGaps && child.kind === ",") && !isOptional(child, kept[at + 1], part)) visit(child)
    })
    if (indented) found.push({ text: "}", kind: "symbol", node, endsBlock: true })
  }
  const whole = partOf(root)
  if (isCode(whole) && isKept(whole)) visit(whole)
  return found
}

export const tokensOf = (root: Node): Token[] =>
  wordsOf(root, []).map(({ text, kind, node, endsBlock }) => {
    const { start, end, line, endLine } = spanOf(node)
    return { start, end, line: endsBlock ? endLine : line, endLine, text, kind }
  })

export const formOf = (node: Node, without: readonly Node[] = []): string =>
  wordsOf(node, without)
    .map(({ text }) => text)
    .join(" ")

/** The code from the first of these siblings to the last. `without` is left out of its form. */
export const codeOf = (nodes: Node | readonly [Node, ...Node[]], without: readonly Node[] = []): Code => {
  const [first, ...rest] = "id" in nodes ? [nodes] : nodes
  const span = spanOf(first, rest.at(-1))
  const parent = rest.length > 0 ? first.parent() : null
  const offset = parent?.range().start.index ?? 0
  return {
    ...span,
    text: parent ? parent.text().slice(span.start - offset, span.end - offset) : first.text(),
    form: [first, ...rest]
      .map((node) => formOf(node, without))
      .filter(Boolean)
      .join(" "),
  }
}
