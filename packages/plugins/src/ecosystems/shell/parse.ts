/** The one reader of shell syntax. Checks, package scripts, make recipes and shell scripts all go through it. */
import type { Command, ParsedScript, SyntaxNode, Word } from "unbash"

export interface ShellCommand {
  /** As typed. */
  readonly text: string
  /** As typed, without `2>&1`, `> file` and the like. */
  readonly withoutRedirections: string
  /** The program and its arguments, unquoted. A word that only the shell can work out, such as `$X`, is undefined. */
  readonly words: readonly (string | undefined)[]
  /** The tree, for assignments, redirections and positions in the text. */
  readonly node: Command
}

export interface ShellScript {
  /** Every simple command, also those in loops, functions and substitutions, in the order of the text. */
  readonly commands: readonly ShellCommand[]
  /** It is only simple commands, joined by operators and parentheses, so that each can be judged by itself. */
  readonly plain: boolean
  /** It has a syntax error, so `commands` may lack some. */
  readonly broken: boolean
}

/** Loaded on first use, since most iterations read no shell syntax. */
const unbash = (): typeof import("unbash") => require("unbash")

export const shellTree = (text: string): ParsedScript => unbash().parse(text)

export const childrenOf = (node: SyntaxNode): SyntaxNode[] => {
  const children: SyntaxNode[] = []
  unbash().forEachChild(node, (child) => children.push(child))
  return children
}

/** `node` and everything beneath it. */
export const nodesIn = (node: SyntaxNode): SyntaxNode[] => [node, ...childrenOf(node).flatMap(nodesIn)]

const LITERAL = new Set(["Word", "Literal", "SingleQuoted", "DoubleQuoted", "AnsiCQuoted", "Glob"])
const PLAIN = new Set([
  ...LITERAL,
  ...["Script", "Statement", "CompoundList", "AndOr", "Pipeline", "Negation", "Subshell", "Command", "Assignment"],
  ...["Redirect", "FileDescriptor", "SimpleExpansion", "ParameterExpansion", "Default", "BraceExpansion"],
])

const literalOf = (word: Word): string | undefined =>
  nodesIn(word).every(({ type }) => LITERAL.has(type)) ? word.value : undefined

const commandOf = (node: Command, source: string): ShellCommand => {
  const kept = [...node.prefix, ...(node.name ? [node.name] : []), ...node.suffix].flatMap((part) =>
    part.type === "Word" || part.type === "Assignment" ? part.text : [],
  )
  const text = source.slice(node.pos, node.end)
  return {
    text,
    withoutRedirections: node.redirects.length > 0 ? kept.join(" ") : text,
    words: (node.name ? [node.name, ...node.args] : []).map((word) =>
      word.type === "Word" ? literalOf(word) : word.text,
    ),
    node,
  }
}

export const parseShell = (text: string): ShellScript => {
  const commands: ShellCommand[] = []
  let [plain, broken] = [true, false]
  const visit = (node: SyntaxNode, outer: string): void => {
    // Backticks inside backticks are parsed from a text of their own.
    const source = (node.type === "Script" && node.source) || outer
    if (node.type === "Command") commands.push(commandOf(node, source))
    if (node.type === "Script" && node.errors?.length) broken = true
    if (!PLAIN.has(node.type)) plain = false
    for (const child of childrenOf(node)) visit(child, source)
  }
  visit(shellTree(text), text)
  return { commands, plain: plain && !broken, broken }
}
