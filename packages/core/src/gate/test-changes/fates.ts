/** What became of each starting test, judged from the runs and from its text. */
import { testLabel } from "../../domain/ledger.ts"
import { unique } from "../../domain/text.ts"
import type { TestResult } from "../../plugin/source.ts"
import type { Code } from "../../plugin/syntax.ts"
import { isValue, tokensIn } from "./expectations.ts"
import { gainedBy, type TestFile, type Written } from "./files.ts"
import { type Inheritance, inherit } from "./heirs.ts"
import { type Placed, placeResults } from "./results.ts"
import { asResult, duplicatesAmong, readsAs, retitledAmong, rowsIn, successorsOf } from "./twins.ts"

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

/** Part of a test's rows is lost if nothing that was expected of them lives on. */
const lostRows = ({ lost, kept }: Inheritance, successor: Written | undefined): Code[] => {
  const staying = new Set([...kept.map(({ row }) => row?.form), ...(successor ? rowsIn(successor) : [])])
  return [...new Set(lost.flatMap(({ row }) => (row && !staying.has(row.form) ? row : [])))]
}

/** A row that gave way to one with half of its values or more was edited, and not dropped. */
const areEdited = (rows: readonly Code[], test: Written, successor: Written): boolean => {
  const fresh = [...new Set(rowsIn(successor)).difference(new Set(rowsIn(test)))].map((form) => new Set(tokensIn(form)))
  const hasLike = ({ form }: Code): boolean => {
    const values = tokensIn(form).filter(isValue)
    return fresh.some((tokens) => 2 * values.filter((value) => tokens.has(value)).length >= values.length)
  }
  return successor.rows.length >= test.rows.length && rows.every(hasLike)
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
  const titled = new Set(successors.values())
  const retitled = retitledAmong(is.filter((test) => !titled.has(test) && mayRun(test)))
  for (const test of starting) {
    const twin = successors.has(test) ? undefined : retitled(test)
    if (twin) same.set(test, twin)
  }
  const vanished = starting.filter((test) => !successors.has(test) && !same.has(test))
  const duplicateOf = duplicatesAmong(vanished.length > 0 ? [...same.values()].filter(mayRun) : [])
  const duplicates = new Map(vanished.map((test) => [test, duplicateOf(test)]))

  const untouched = new Set([...same].flatMap(([test, twin]) => (twin.rows.length === test.rows.length ? twin : [])))
  const edited = starting.filter((test) => !same.has(test) && !duplicates.get(test))
  const inherited = inherit(
    edited.map((test) => ({ test, successor: successors.get(test) })),
    edited.length > 0 ? is.filter((test) => !untouched.has(test) && mayRun(test)) : [],
    new Map(edited.length > 0 ? seen.files.map((file) => [file.path, gainedBy(file)]) : []),
  )

  const fateOf = (test: Written): Fate => {
    const [started, there] = [startOf(test), replayed.of(test)]
    const [successor, twin, inheritance] = [successors.get(test), same.get(test), inherited.get(test)]
    const heirs = twin ? [twin] : [successor, duplicates.get(test), ...(inheritance?.heirs ?? [])]
    const after = unique(heirs.flatMap((heir) => heir ?? []))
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
    if (rows.length > 0) return successor && areEdited(rows, test, successor) ? fate("weakened", rows) : gone(rows)
    if (!successor && inheritance?.lost.length) return gone(after.length > 0 ? assertions : [])
    // Cases that are not written out in the test can only be counted.
    const repeated = test.rows.length - new Set(rowsIn(test)).size
    if ((twin || test.rows.length === 0) && countOf(results) < countOf(started) - repeated) return gone()
    if (inheritance?.lost.length || (successor?.skipped && !test.skipped)) return fate("weakened", assertions)
    if (!twin) return fate("reworded")
    return fate(twin.name === test.name && twin.file === test.file ? "untouched" : "moved")
  }

  return {
    fates: starting.map(fateOf),
    isJudged: (result) => atStart.has(result) || replayed.has(result),
  }
}
