/** The changed files that hold tests or serve them, with the tests that each side declares. */
import type { Code, DeclaredFunction, DeclaredTest, Guard, Outline, Span, Syntax, Token } from "../../plugin/syntax.ts"
import { contains } from "../probes/breaks.ts"

export interface Assertion extends Code {
  /** For one that stands in a helper: the guards over it there. */
  readonly guardsInHelper?: readonly Guard[]
}

export interface Test extends DeclaredTest {
  readonly assertions: readonly Assertion[]
  readonly file: string
  /** The white space before its first line, which `text` lacks. */
  readonly indent: string
  /** For a test with subtests, which are judged by themselves: its form without them and their rows. */
  readonly ownForm?: string
  readonly outline: Outline
}

/** One side of a file. */
export interface Version {
  /** Empty where the file does not exist. */
  readonly text: string
  /** Undefined for data, and for a language that no ecosystem reads. */
  readonly outline: Outline | undefined
  readonly tests: readonly Test[]
}

export interface TestFile {
  readonly path: string
  readonly before: Version
  readonly after: Version
  /** Its tests stand beside the code that they test. */
  readonly holdsCode?: boolean
}

const ownFormOf = ({ tests, tokens }: Outline, parent: DeclaredTest): string => {
  const subtests = tests.filter((test) => test !== parent && contains(parent, test))
  const isLeftOut = within(subtests.flatMap((test) => [test, ...test.rows]))
  const own = tokens.filter((token) => contains(parent, token) && !isLeftOut(token.start))
  return own.flatMap(({ text }) => (text === "await" || text === "," ? [] : text)).join(" ")
}

export const versionOf = (read: Syntax, file: string, text: string | undefined): Version => {
  const outline = text === undefined ? undefined : read(file, text)
  const lines = outline ? (text ?? "").split("\n") : []
  const hasSubtests = (test: DeclaredTest, next?: DeclaredTest): boolean => next !== undefined && contains(test, next)
  const tests = outline?.tests.map((test, index, all) => ({
    ...test,
    file,
    outline,
    indent: /^[ \t]*/.exec(lines[test.line - 1] ?? "")?.[0] ?? "",
    ownForm: hasSubtests(test, all[index + 1]) ? ownFormOf(outline, test) : undefined,
  }))
  return { text: text ?? "", outline, tests: tests ?? [] }
}

/** A test, or a helper. */
type Asserting = Span & Pick<Test, "outline" | "assertions">

/** The guards that bear on an assertion. An `if` that is itself an assertion guards nothing. */
export const guardsOver = (owner: Asserting, assertion: Assertion): Guard[] => {
  const bearsOn = (guard: Guard): boolean =>
    contains(guard.over, assertion) && contains(owner, guard) && !owner.assertions.some((one) => contains(one, guard))
  return [...(owner.outline.guards ?? []).filter(bearsOn), ...(assertion.guardsInHelper ?? [])]
}

/** Gives a test of whether a position lies in any of the spans. Positions must be asked in rising order. */
const within = (spans: readonly Span[]): ((position: number) => boolean) => {
  const ahead = spans.toSorted((a, b) => b.start - a.start)
  return (position) => {
    while ((ahead.at(-1)?.end ?? Number.POSITIVE_INFINITY) <= position) ahead.pop()
    return (ahead.at(-1)?.start ?? Number.POSITIVE_INFINITY) <= position
  }
}

/** Those that do not begin in a test. */
export const outsideTests = <A extends Span>(outline: Outline | undefined, spans: readonly A[] = []): A[] => {
  const isInTest = within(outline?.tests ?? [])
  return spans.toSorted((a, b) => a.start - b.start).filter(({ start }) => !isInTest(start))
}

export const helpersIn = (outline: Outline | undefined): DeclaredFunction[] => outsideTests(outline, outline?.functions)

/** What a file holds besides its tests and imports: helpers, hooks, groups and tables. */
export const surroundings = ({ outline, tests }: Version, without: readonly Span[] = []): Token[] => {
  const isLeftOut = within([...tests, ...(outline?.imports ?? []), ...without])
  return outline?.tokens.filter(({ start }) => !isLeftOut(start)) ?? []
}

export const withoutTests = ({ text, tests }: Version): string => {
  const pieces: string[] = []
  let from = 0
  for (const { start, end } of tests.toSorted((a, b) => a.start - b.start)) {
    pieces.push(text.slice(from, start))
    from = Math.max(from, end)
  }
  return [...pieces, text.slice(from)].join("").replace(/^\s*(await)?[\s;]*\n/gm, "")
}

/** As it is shown to a person. Rows that are written elsewhere in the file come first. */
export const sourceOf = ({ text, indent, rows, start, end }: Test): string => {
  const outside = rows.filter((row) => row.start < start || row.end > end).map((row) => row.text)
  return [...outside, text.replaceAll(`\n${indent}`, "\n")].join("\n")
}
