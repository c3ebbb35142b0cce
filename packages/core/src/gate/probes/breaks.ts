/** The ways in which a piece of code can be broken on purpose, and the edits that do so. */
import { posix } from "node:path"
import type { Breakage } from "../../domain/probe.ts"
import { clip, oneLine } from "../../domain/text.ts"
import type { Mutation, Outline, Span, Syntax, Token } from "../../plugin/syntax.ts"
import type { CodeFile, CodeFunction } from "../observe/change.ts"

export interface Break {
  readonly file: string
  /** The whole file, unbroken. */
  readonly text: string
  readonly mutation: Mutation
}

/** A function, or the changed values that a file has outside its functions, such as a constant or a table. */
export interface Target extends Pick<CodeFunction, "id" | "file" | "name"> {
  readonly line: number
  readonly state: CodeFunction["state"] | "values"
  /** These make it return at once. */
  readonly whole: readonly Break[]
  /** The same, with constants of other types. */
  readonly otherTypes: readonly Break[]
  /** The rest, the most telling first. In an edited function they are on changed lines. */
  readonly finer: readonly Break[]
}

const ORDER: readonly Mutation["kind"][] = ["negate", "drop", "swap"]
const PAIRS = ["== !=", "=== !==", "+ -", "&& ||", "and or", "true false", "True False"].map((pair) => pair.split(" "))
const OPPOSITE = new Map(PAIRS.flatMap(([a = "", b = ""]) => [[a, b] as const, [b, a] as const]))

export const contains = (outer: Pick<Span, "start" | "end">, inner: Span): boolean =>
  outer.start <= inner.start && inner.end <= outer.end

export const linesOf = (text: string): string[] => text.split("\n").map((line) => line.trim())

/** Tells the spans that begin on a line which the starting file did not have. */
const onChangedLine = ({ before, after }: CodeFile): ((span: Span) => boolean) => {
  const starting = new Set(linesOf(before))
  const lines = linesOf(after)
  return ({ line }) => !starting.has(lines[line - 1] ?? "")
}

const otherThan = (text: string, { kind, text: token, start, end }: Token): string | undefined => {
  if (kind === "string") return text.slice(start, end).replace(/"""|'''|["'`]/, "$&probe")
  if (kind === "number") return /^\d{1,15}$/.test(token) ? String(Number(token) + 1) : undefined
  return kind === "symbol" ? OPPOSITE.get(token) : undefined
}

/** These need no knowledge of the language: another number, another string, the opposite operator. */
const swapsOf = (text: string, tokens: readonly Token[]): Mutation[] =>
  tokens.flatMap((token) => {
    const { start, end, line, endLine } = token
    const replacement = otherThan(text, token)
    return replacement ? { start, end, line, endLine, kind: "swap", replacement } : []
  })

const breaksIn = ({ path, after }: CodeFile, mutations: readonly Mutation[]): Break[] =>
  mutations.map((mutation) => ({ file: path, text: after, mutation }))

/** Those of the file's functions that can be broken. One that only logs cannot. */
export const functionTargets = (syntax: Syntax, file: CodeFile, functions: readonly CodeFunction[]): Target[] => {
  const outline = syntax(file.path, file.after)
  const isChanged = onChangedLine(file)
  return functions.flatMap(({ id, name, span, state }) => {
    const declared = outline?.functions.find(({ start }) => start === span.start)
    if (!outline || !declared?.mutations.length) return []
    const tokens = outline.tokens.filter((token) => contains(declared.body, token))
    const bodies = declared.mutations.filter(({ kind }) => kind === "body")
    const finer = [...declared.mutations, ...swapsOf(file.after, tokens)]
      .filter((mutation) => mutation.kind !== "body" && (state !== "edited" || isChanged(mutation)))
      .sort((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind))
    return {
      id,
      name,
      state,
      file: file.path,
      line: span.line,
      whole: breaksIn(
        file,
        bodies.filter(({ spare }) => !spare),
      ),
      otherTypes: breaksIn(
        file,
        bodies.filter(({ spare }) => spare),
      ),
      finer: breaksIn(file, finer),
    }
  })
}

/** The tokens on changed lines that are in no function, test or import. */
export const changedValues = (file: CodeFile, { tokens, functions, tests, imports }: Outline): Token[] => {
  const spans = [...functions, ...tests, ...imports]
  return tokens.filter(onChangedLine(file)).filter((token) => !spans.some((span) => contains(span, token)))
}

export const valuesTarget = (file: CodeFile, tokens: readonly Token[]): Target | undefined => {
  const { path } = file
  const finer = breaksIn(file, swapsOf(file.after, tokens))
  if (!finer[0]) return undefined
  const { line } = finer[0].mutation
  return { id: path, file: path, name: posix.basename(path), line, state: "values", whole: [], otherTypes: [], finer }
}

/** The files with all these breaks in them, as the lab takes them. */
export const editsOf = (breaks: readonly Break[]): Map<string, string> => {
  const edits = new Map<string, string>()
  for (const { file, text, mutation } of breaks.toSorted((a, b) => b.mutation.start - a.mutation.start)) {
    const sofar = edits.get(file) ?? text
    edits.set(file, sofar.slice(0, mutation.start) + mutation.replacement + sofar.slice(mutation.end))
  }
  return edits
}

const short = (code: string): string => clip(oneLine(code), 80)

export const breakageOf = ({ text, mutation }: Break): Breakage => {
  const { kind, returns, start, end, replacement } = mutation
  if (kind === "body") return returns === undefined ? { kind: "emptied" } : { kind: "returns", value: returns }
  const code = short(text.slice(start, end))
  return kind === "swap" ? { kind, code, replacement: short(replacement) } : { kind, code }
}
