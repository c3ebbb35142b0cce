/** Code as tokens, without what a formatter is free to change. */
import type { Code, Span, Token } from "@hermes-loop/core/plugin/syntax.ts"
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

/** Code of these kinds has the same tokens wherever it stands. */
const SELF_CONTAINED = /(statement|definition|declaration|item|call|call_expression|invocation)$/
const MOST_REMEMBERED = 10_000

/** Both sides of a file have most of their code in common, and a test is read again with its file and for each assertion. */
const remembered = new Map<string, { readonly span: Span; readonly tokens: readonly Token[] }>()

const readOnce = (key: string, span: Span, read: () => Token[]): readonly Token[] => {
  if (remembered.size > MOST_REMEMBERED) remembered.clear()
  const first = remembered.getOrInsertComputed(key, () => ({ span, tokens: read() }))
  const characters = span.start - first.span.start
  const lines = span.line - first.span.line
  if (characters === 0 && lines === 0) return first.tokens
  return first.tokens.map(({ start, end, line, endLine, text, kind }) => ({
    start: start + characters,
    end: end + characters,
    line: line + lines,
    endLine: endLine + lines,
    text,
    kind,
  }))
}

const tokenAt = ({ start, end, line, endLine }: Span, { text, kind }: Word): Token => ({
  start,
  end,
  line,
  endLine,
  text,
  kind,
})

export const tokensOf = (root: Node, without: readonly Node[] = []): readonly Token[] => {
  const left = new Set(without.map((node) => node.id()))
  const gaps = without.map((node) => spanOf(node))
  const grammar = kindOf(root.getRoot().root())
  const isKept = ({ node }: Part): boolean => left.size === 0 || !left.has(node.id())
  const isCode = ({ kind }: Part): boolean => !kind.endsWith("comment")

  const read = (part: Part): Token[] => {
    const { node, kind } = part
    if (kind === "line_continuation" || isDocstring(part)) return []
    const word = wordOf(part)
    if (word) return word.text.trim() ? [tokenAt(spanOf(node), word)] : []
    const children = node.children().map(partOf).filter(isCode)
    const kept = children.filter(isKept)
    const hasGaps = kept.length < children.length
    const tokens = kept.flatMap((child, at) =>
      (hasGaps && child.kind === ",") || isOptional(child, kept[at + 1], part) ? [] : visit(child),
    )
    // Indentation is layout, but where a block ends is not.
    if (kind !== "block" || children[0]?.kind === "{") return tokens
    const span = spanOf(node)
    const closing = tokenAt({ ...span, line: span.endLine }, { text: "}", kind: "symbol" })
    return [tokenAt(span, { text: "{", kind: "symbol" }), ...tokens, closing]
  }

  const visit = (part: Part): readonly Token[] => {
    const span = SELF_CONTAINED.test(part.kind) ? spanOf(part.node) : undefined
    if (!span || gaps.some(({ start }) => span.start <= start && start < span.end)) return read(part)
    return readOnce(`${grammar} ${part.kind} ${part.node.text()}`, span, () => read(part))
  }

  const whole = partOf(root)
  return isCode(whole) && isKept(whole) ? visit(whole) : []
}

export const formOf = (node: Node, without: readonly Node[] = []): string =>
  tokensOf(node, without)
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
