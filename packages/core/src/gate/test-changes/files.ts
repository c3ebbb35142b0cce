/** The changed files that hold tests or serve them, with the tests that each side declares. */
import * as Effect from "effect/Effect"
import type { DeclaredTest, Outline, Span, Syntax, Token } from "../../plugin/syntax.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import { newHarness } from "../old-code.ts"
import type { Submission } from "../rule.ts"
import { plainFraction } from "./expectations.ts"

/** A test as it stands in a file. */
export interface Written extends DeclaredTest {
  readonly file: string
  /** The white space before its first line, which `text` lacks. */
  readonly indent: string
}

/** One side of a file. */
export interface Version {
  /** Empty where the file does not exist. */
  readonly text: string
  /** Undefined for data, and for a language that no ecosystem reads. */
  readonly outline: Outline | undefined
  readonly tests: readonly Written[]
}

export interface TestFile {
  readonly path: string
  readonly before: Version
  readonly after: Version
}

export const versionOf = (read: Syntax | undefined, file: string, text: string | undefined): Version => {
  const outline = text === undefined ? undefined : read?.(file, text)
  const lines = outline ? (text ?? "").split("\n") : []
  const tests = outline?.tests.map((test) => ({
    ...test,
    file,
    indent: /^[ \t]*/.exec(lines[test.line - 1] ?? "")?.[0] ?? "",
  }))
  return { text: text ?? "", outline, tests: tests ?? [] }
}

/** Gives a test of whether a position lies in any of the spans. Positions must be asked in rising order. */
const within = (spans: readonly Span[]): ((position: number) => boolean) => {
  const ahead = spans.toSorted((a, b) => b.start - a.start)
  return (position) => {
    while ((ahead.at(-1)?.end ?? Number.POSITIVE_INFINITY) <= position) ahead.pop()
    return (ahead.at(-1)?.start ?? Number.POSITIVE_INFINITY) <= position
  }
}

/** What a file holds besides its tests and imports: helpers, hooks, groups and tables. */
export const surroundings = ({ outline, tests }: Version, without: readonly Span[] = []): Token[] => {
  const isLeftOut = within([...tests, ...(outline?.imports ?? []), ...without])
  return outline?.tokens.filter(({ start }) => !isLeftOut(start)) ?? []
}

/** The tokens that a file has gained outside its tests. A former test that nothing calls is no gain, though it is still there. */
export const gainedBy = ({ before, after }: TestFile): Set<string> => {
  const uses = Map.groupBy(after.outline?.tokens ?? [], ({ text }) => text)
  const asserted = before.tests.flatMap(({ assertions, form }) =>
    assertions.length > 0 ? assertions.map((one) => one.form) : form.slice(form.indexOf("{")),
  )
  const tests = new Set(after.tests.map(({ name }) => name))
  const dead = (after.outline?.functions ?? []).filter(({ name, form }) => {
    const own = name.slice(name.lastIndexOf(".") + 1)
    return !tests.has(own) && uses.get(own)?.length === 1 && asserted.some((old) => form.includes(old))
  })
  const had = Map.groupBy(surroundings(before), ({ text }) => text)
  return new Set(surroundings(after, dead).flatMap(({ text }) => (had.get(text)?.pop() ? [] : plainFraction(text))))
}

export const withoutTests = ({ text, tests }: Version): string => {
  const pieces: string[] = []
  let from = 0
  for (const { start, end } of tests.toSorted((a, b) => a.start - b.start)) {
    pieces.push(text.slice(from, start))
    from = Math.max(from, end)
  }
  return [...pieces, text.slice(from)].join("").replace(/^[\s;]*\n/gm, "")
}

const MS_BETWEEN_PAUSES = 50

export const readTestFiles = Effect.fnUntraced(function* (
  at: Submission,
): Effect.fn.Return<TestFile[], never, Toolchain> {
  const { outline } = yield* Toolchain
  const { before, after } = at.candidate.comparison
  const paths = newHarness(at).flatMap(({ path, role }) => (role === "test" ? path : []))
  // New files matter here only as places to which a starting test may have gone.
  if (paths.every((path) => before(path) === undefined)) return []

  let paused = performance.now()
  // Parsing is synchronous, and a signal must get in.
  const read = (path: string, text: string | undefined): Effect.Effect<Version> =>
    Effect.suspend(() => {
      const version = versionOf(outline, path, text)
      if (performance.now() - paused < MS_BETWEEN_PAUSES) return Effect.succeed(version)
      paused = performance.now()
      return Effect.as(Effect.sleep(1), version)
    })
  return yield* Effect.forEach(new Set(paths), (path) =>
    Effect.all({ path: Effect.succeed(path), before: read(path, before(path)), after: read(path, after(path)) }),
  )
})
