/** Code as tokens, without what a formatter is free to change. */
import type { Code, Token } from "@hermes-loop/core/plugin/syntax.ts"
import { is, isComment, kindOf, type Node, parts, spanOf } from "./tree.ts"

const STRINGS = ["string", "template_string", "string_literal", "interpreted_string_literal", "raw_string_literal"]
const NUMBERS = ["number", "integer", "float", "int_literal", "float_literal", "integer_literal"]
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

const isDocstring = (node: Node): boolean =>
  is(node, "expression_statement") && parts(node).length === 1 && is(parts(node)[0], "string")

/** Punctuation that may be written or left out. */
const isOptional = (node: Node, next: Node | undefined, parent: Node): boolean => {
  const kind = kindOf(node)
  if (kind === ";") return !is(parent, "array_expression", "array_type", "token_tree")
  if (kind === ",") {
    return is(next, ")", "]", "}") && !(kindOf(parent).startsWith("tuple") && parts(parent).length === 1)
  }
  if (kind !== "(" && kind !== ")") return false
  if (is(parent, "parenthesized_expression")) return UNGROUPED.test(kindOf(parent.parent()))
  return is(parent, "formal_parameters") && is(parent.parent(), "arrow_function") && parts(parent).length === 1
}

/** The token that a node is, or undefined if it has parts. */
const tokenOf = (node: Node): Token | undefined => {
  const token = (text: string, kind: Token["kind"]): Token => ({ ...spanOf(node), text, kind })
  if (isString(node) && node.isNamed()) {
    const prefix = /^[a-z]*/i.exec(node.text())?.[0].toLowerCase()
    return token(`${prefix}"${contentOf(node).replaceAll("\r\n", "\n")}"`, "string")
  }
  if (!node.isLeaf() && !is(node, ...WHOLE)) return undefined
  if (is(node, ...NUMBERS) && node.isNamed()) return token(node.text(), "number")
  return token(node.text(), kindOf(node).endsWith("identifier") ? "name" : "symbol")
}

export const tokensOf = (root: Node, without: readonly Node[] = []): Token[] => {
  const left = new Set(without.map((node) => node.id()))
  const tokens: Token[] = []
  const visit = (node: Node): void => {
    if (left.has(node.id()) || isComment(node) || is(node, "line_continuation") || isDocstring(node)) return
    const token = tokenOf(node)
    if (token?.text.trim()) tokens.push(token)
    if (token) return
    const children = node.children().filter((child) => !isComment(child))
    // Indentation is layout, but where a block ends is not.
    const indented = is(node, "block") && !is(children[0], "{")
    if (indented) tokens.push({ ...spanOf(node), text: "{", kind: "symbol" })
    const kept = children.filter((child) => !left.has(child.id()))
    const hasGaps = kept.length < children.length
    for (const [at, child] of kept.entries())
      if (!(hasGaps && is(child, ",")) && !isOptional(child, kept[at + 1], node)) visit(child)
    if (indented) tokens.push({ ...spanOf(node), line: spanOf(node).endLine, text: "}", kind: "symbol" })
  }
  visit(root)
  return tokens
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
