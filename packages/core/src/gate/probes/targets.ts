/** A piece of code that probes can break. */
import type { DeclaredFunction, Mutation, Outline, Span, Token } from "../../plugin/syntax.ts"

export interface Target {
  readonly file: string
  /** The whole file, as it is now. */
  readonly text: string
  readonly name: string
  readonly span: Span
  readonly state: "new" | "edited" | "unchanged"
  /** The probes that make it return at once. */
  readonly whole: readonly Mutation[]
  /** The same, with constants of other types. */
  readonly spares: readonly Mutation[]
  /** The others, the most telling first. In an edited function they are on changed lines. */
  readonly finer: readonly Mutation[]
  readonly trap?: DeclaredFunction["trap"]
}

const ORDER: readonly Mutation["kind"][] = ["negate", "drop", "swap"]
const PAIRS = ["== !=", "=== !==", "+ -", "&& ||", "and or", "true false", "True False"].map((pair) => pair.split(" "))
const OPPOSITE = new Map(PAIRS.flatMap(([a = "", b = ""]) => [[a, b] as const, [b, a] as const]))

export const wordsIn = (text: string): Set<string> => new Set(text.match(/[\p{L}_$][\p{L}\p{N}_$]*/gu))

export const within = (outer: Span, inner: Span): boolean => outer.start <= inner.start && inner.end <= outer.end

export const linesOf = (text = ""): string[] => text.split("\n").map((line) => line.trim())

/** The word that a test calls it by. A constructor goes by its type. */
export const calledAs = ({ name }: { readonly name: string }): string =>
  name.split(".").findLast((part) => !/^(constructor|__\w+__)$/.test(part)) ?? name

/** Probes that need no knowledge of the language: another number, another string, the opposite operator. */
export const swapsOf = (text: string, tokens: readonly Token[]): Mutation[] =>
  tokens.flatMap(({ kind, text: token, ...span }) => {
    const other = {
      string: () => text.slice(span.start, span.end).replace(/"""|'''|["'`]/, "$&probe"),
      number: () => (/^\d{1,15}$/.test(token) ? String(Number(token) + 1) : undefined),
      symbol: () => OPPOSITE.get(token),
      name: () => undefined,
    }[kind]()
    return other ? { ...span, kind: "swap", replacement: other } : []
  })

export const targetOf = (
  { file, text, outline }: { readonly file: string; readonly text: string; readonly outline: Outline },
  declared: DeclaredFunction,
  state: Target["state"],
  isChanged: (span: Span) => boolean = () => true,
): Target => {
  const { name, mutations, body, trap } = declared
  const tokens = mutations.length > 0 ? outline.tokens.filter((token) => within(body, token)) : []
  const finer = [...mutations, ...swapsOf(text, tokens)].filter((one) => one.kind !== "body" && isChanged(one))
  return {
    ...{ file, text, name, state, trap, span: declared },
    whole: mutations.filter(({ kind, spare }) => kind === "body" && !spare),
    spares: mutations.filter(({ spare }) => spare),
    finer: finer.toSorted((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind)),
  }
}
