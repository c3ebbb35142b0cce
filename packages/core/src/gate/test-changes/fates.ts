/** What became of each starting test, judged from the runs and from its text. */
import { pairTests, testLabel } from "../../domain/ledger.ts"
import type { TestResult } from "../../plugin/source.ts"
import type { Code } from "../../plugin/syntax.ts"
import { surroundings, type TestFile, type Written } from "./files.ts"
import { type Gains, type Inheritance, inherit } from "./heirs.ts"
import { type Placed, placeResults } from "./results.ts"

/** The results of each source that names its tests. */
export type Results = readonly (readonly TestResult[])[]

export interface Observed {
  readonly files: readonly TestFile[]
  readonly atStart: Results
  readonly now: Results
  /** Of the starting tests on the new code. */
  readonly replayed: Results
  /** The labels of what fails there because the starting tests were put back. */
  readonly blamed: ReadonlySet<string>
  /** Something fails there that is no single test, such as a file that does not load. */
  readonly unattributed: boolean
  /** Some suite names no tests, so a test that has no result may well run. */
  readonly blind: boolean
}

export type Outcome =
  /** It reads as it did, where it did, and runs. */
  | "untouched"
  /** It reads as it did, under another title or in another file. */
  | "moved"
  /** It reads otherwise, and all that it expected lives on. */
  | "reworded"
  /** It holds and runs, and some assertion of it is gone. */
  | "weakened"
  /** It is gone, and no check ever ran it. */
  | "unwatched"
  | "changed"
  | "removed"
  | "skipped"

export interface Fate {
  readonly outcome: Outcome
  readonly file: string | undefined
  readonly name: string
  readonly label: string
  readonly before: Written | undefined
  readonly after: readonly Written[]
  /** The rows or assertions that live on nowhere. */
  readonly lost: readonly Code[]
  readonly passedAtStart: boolean | null
  readonly holds: boolean | null
}

const ran = ({ status }: TestResult): boolean => status !== "skip"

const countOf = (results: readonly TestResult[]): number => new Set(results.filter(ran).map(testLabel)).size

const asResult = ({ name, suite, file }: Written): TestResult => ({
  name,
  suite: suite.join(" > "),
  file,
  status: "pass",
})

const rowsIn = ({ rows }: Written): string[] => rows.map(({ form }) => form)

const readsAs = (test: Written, other: Written): boolean =>
  test.form === other.form && new Set(rowsIn(test)).isSubsetOf(new Set(rowsIn(other)))

/** The test that has each one's title now. Of namesakes, one that reads the same comes first. */
const successorsOf = (was: readonly Written[], is: readonly Written[]): Map<Written, Written> => {
  const successors = new Map<Written, Written>()
  for (const title of [({ name, form }: Written) => `${name}\0${form}`, ({ name }: Written) => name]) {
    const taken = new Set(successors.values())
    const results = (tests: readonly Written[]): Map<TestResult, Written> =>
      new Map(tests.map((test) => [{ ...asResult(test), name: title(test) }, test]))
    const [old, now] = [
      results(was.filter((test) => !successors.has(test))),
      results(is.filter((test) => !taken.has(test))),
    ]
    for (const [a, b] of pairTests([...old.keys()], [...now.keys()]).pairs) {
      const [test, successor] = [old.get(a), now.get(b)]
      if (test && successor) successors.set(test, successor)
    }
  }
  return successors
}

const gainsOf = (files: readonly TestFile[]): Gains =>
  new Map(
    files.map(({ path, before, after }) => {
      const had = Map.groupBy(surroundings(before), ({ text }) => text)
      return [path, new Set(surroundings(after).flatMap(({ text }) => (had.get(text)?.pop() ? [] : text)))]
    }),
  )

/** A test that goes may leave a twin: one that was there all along and reads the same, or a new one. */
const twinsAmong = (kept: readonly Written[], fresh: readonly Written[]): ((test: Written) => Written | undefined) => {
  const place = ({ file, suite, form }: Written): string => JSON.stringify([file, suite, form])
  const [duplicates, newcomers] = [Map.groupBy(kept, place), Map.groupBy(fresh.toReversed(), ({ form }) => form)]
  const found = new Map<string, Written>()
  return (test) => {
    const waiting = newcomers.get(test.form) ?? []
    const at = waiting.findLastIndex((other) => readsAs(test, other))
    const [twin] =
      at < 0
        ? [found.get(place(test)), ...(duplicates.get(place(test)) ?? [])].filter(
            (other) => other && readsAs(test, other),
          )
        : waiting.splice(at, 1)
    if (twin) found.set(place(test), twin)
    return twin
  }
}

/** Part of a test's rows is lost if nothing that was expected of them lives on. */
const lostRows = ({ lost, kept }: Inheritance, successor: Written | undefined): Code[] => {
  const staying = new Set([...kept.map(({ row }) => row?.form), ...(successor ? rowsIn(successor) : [])])
  return [...new Set(lost.flatMap(({ row }) => (row && !staying.has(row.form) ? row : [])))]
}

export interface Fates {
  readonly fates: readonly Fate[]
  /** Whether a result came from a test that was judged here by its text. */
  readonly isJudged: (result: TestResult) => boolean
}

export const fatesOf = (seen: Observed): Fates => {
  const [was, is] = [seen.files.flatMap(({ before }) => before.tests), seen.files.flatMap(({ after }) => after.tests)]
  const [atStart, replayed] = [placeResults(was, seen.atStart), placeResults(was, seen.replayed)]
  const now: Placed = placeResults(is, seen.now)
  // A file that did not load at the start is first heard from on the new code.
  const startOf = (test: Written): readonly TestResult[] => (atStart.of(test).length > 0 ? atStart : replayed).of(test)
  const mayRun = (test: Written): boolean => (now.of(test).length > 0 ? now.of(test).some(ran) : !test.skipped)
  const starting = was.filter((test) => (startOf(test).length > 0 ? startOf(test).some(ran) : !test.skipped))

  const successors = successorsOf(was, is)
  const same = new Map([...successors].filter(([test, successor]) => readsAs(test, successor)))
  const [kept, titled] = [new Set(same.values()), new Set(successors.values())]
  const twinOf = twinsAmong(
    [...kept].filter(mayRun),
    is.filter((test) => !titled.has(test) && mayRun(test)),
  )
  for (const test of starting) {
    const twin = successors.has(test) ? undefined : twinOf(test)
    if (twin) same.set(test, twin)
  }

  const untouched = new Set([...same].flatMap(([test, twin]) => (twin.rows.length === test.rows.length ? twin : [])))
  const edited = starting.filter((test) => !same.has(test))
  const inherited = inherit(
    edited.map((test) => ({ test, successor: successors.get(test) })),
    edited.length > 0 ? is.filter((test) => !untouched.has(test) && mayRun(test)) : [],
    edited.length > 0 ? gainsOf(seen.files) : new Map(),
  )

  const fateOf = (test: Written): Fate => {
    const [started, there] = [startOf(test), replayed.of(test)]
    const [successor, twin, inheritance] = [successors.get(test), same.get(test), inherited.get(test)]
    const after = twin ? [twin] : [...new Set([...(successor ? [successor] : []), ...(inheritance?.heirs ?? [])])]
    const isBlamed = there.some((result) => seen.blamed.has(testLabel(result)))
    const holds = isBlamed ? false : there.some(ran) ? there.every(({ status }) => status !== "fail") : null
    const fate = (outcome: Outcome, lost: readonly Code[] = []): Fate => ({
      outcome,
      file: test.file,
      name: test.name,
      label: testLabel(asResult(test)),
      before: test,
      after,
      lost,
      passedAtStart: atStart.of(test).length > 0 ? atStart.of(test).every(({ status }) => status !== "fail") : null,
      holds,
    })
    const isWatched = started.length > 0
    const gone = (lost: readonly Code[] = []): Fate => fate(isWatched || seen.blind ? "removed" : "unwatched", lost)

    const results = after.flatMap(now.of)
    const skips = (some: readonly TestResult[]): number => new Set(some.filter((one) => !ran(one)).map(testLabel)).size
    if (
      successor &&
      (!mayRun(successor) ||
        (isWatched && skips(now.of(successor)) > skips(started) && countOf(results) < countOf(started)))
    )
      return isWatched || seen.blind ? fate("skipped") : fate("unwatched")
    if (!twin && (isBlamed || (holds === null && seen.unattributed)))
      return fate(after.length > 0 ? "changed" : "removed")
    if (isWatched && after.some((heir) => now.of(heir).length === 0)) return gone()

    const rows = inheritance ? lostRows(inheritance, successor) : []
    const assertions = [...new Set(inheritance?.lost.flatMap(({ assertion }) => assertion ?? []))]
    if (rows.length > 0) return gone(rows)
    if (!successor && inheritance?.lost.length) return gone(after.length > 0 ? assertions : [])
    // Cases that are not written out in the test can only be counted.
    if ((twin || test.rows.length === 0) && isWatched && countOf(results) < countOf(started)) return gone()
    if (inheritance?.lost.length || (successor?.skipped && !test.skipped)) return fate("weakened", assertions)
    if (!twin) return fate("reworded")
    return fate(twin.name === test.name && twin.file === test.file ? "untouched" : "moved")
  }

  return {
    fates: starting.map(fateOf),
    isJudged: (result) => atStart.has(result) || replayed.has(result),
  }
}
