/** What became of each starting test, from how it reads now and from the runs. */
import { testLabel } from "../../domain/ledger.ts"
import { unique } from "../../domain/text.ts"
import type { TestResult } from "../../plugin/source.ts"
import type { Code } from "../../plugin/syntax.ts"
import { matchResults } from "../observe/tests.ts"
import { type Comparison, compareTests, readsAs, type Texts } from "./compare.ts"
import type { Test } from "./files.ts"
import { isValue, tokensIn } from "./tokens.ts"

/** The results of each check that names its tests. */
export type Results = readonly (readonly TestResult[])[]

export interface Runs {
  readonly atStart: Results
  readonly now: Results
  /** Of the starting tests on the new code. */
  readonly replayed: Results
  /** What fails there because the starting tests were put back: tests by label, or a whole check by name. */
  readonly blamed: ReadonlySet<string>
  /** Some suite names no tests, so a test that has no result may well run. */
  readonly hasUnnamedTests: boolean
}

export type OutcomeKind =
  /** It reads as it did, where it did. */
  | "untouched"
  /** It was moved, retitled or added to, and has all that it had. */
  | "kept"
  /** Nothing of it is missing, but it is written otherwise. Experiments tell whether it notices as much. */
  | "rewritten"
  /** It still runs, and has lost or loosened something. */
  | "weakened"
  /** It is gone or skipped, and no check ever ran it. */
  | "unchecked"
  /** The rest need approval. */
  | "renamed"
  | "changed"
  | "removed"
  | "skipped"

export interface TestOutcome extends Pick<Comparison, "successors" | "replacement" | "loosened" | "instead"> {
  readonly kind: OutcomeKind
  readonly file: string | undefined
  readonly name: string
  readonly label: string
  /** Undefined for a test that is known by its results alone. */
  readonly before: Test | undefined
  /** The rows or assertions that live on nowhere. */
  readonly lost: readonly Code[]
  readonly passedAtStart: boolean | null
  /** Whether the old version passes on the new code. Null if it was not seen to run there. */
  readonly holds: boolean | null
  /** Of the old version on the new code, and of its successors now. */
  readonly oldResults: readonly TestResult[]
  readonly newResults: readonly TestResult[]
  /** It fails on the new code only because it was marked as expected to fail, and that mark came off. */
  readonly isMended?: boolean
}

export const needsApproval = ({ kind }: TestOutcome): boolean =>
  ["renamed", "changed", "removed", "skipped"].includes(kind)

/** Its old version holds, and only experiments can tell whether the new one checks as much. */
export const needsComparing = ({ kind, holds }: TestOutcome): boolean => kind === "rewritten" && holds === true

const ran = ({ status }: TestResult): boolean => status !== "skip"

const passed = (results: readonly TestResult[]): boolean | null =>
  results.some(ran) ? results.every(({ status }) => status !== "fail") : null

const countOf = (results: readonly TestResult[], isMeant: (result: TestResult) => boolean): number =>
  new Set(results.filter(isMeant).map(testLabel)).size

/** Whether `after` is `before` with one stretch taken out, and that was its mark. */
const lostItsMark = (before: Test, after: Test): boolean => {
  const split = [...after.form].findIndex((character, index) => character !== before.form[index])
  return before.skipped && !after.skipped && (split < 0 || before.form.endsWith(after.form.slice(split)))
}

/** All that is known of one starting test. */
interface Seen extends Comparison {
  readonly test: Test
  /** Its results at the start, or on the new code if its file did not load at the start. */
  readonly first: readonly TestResult[]
  readonly resultsNow: (test: Test) => readonly TestResult[]
  readonly runs: (test: Test) => boolean
  /** Some check runs it, or may. */
  readonly isChecked: boolean
  /** The old version fails on the new code, or a failure kept it from running there. */
  readonly mayFail: boolean
}

const isSkipped = ({ successor, successors, first, resultsNow, runs }: Seen): boolean => {
  if (!successor) return false
  const skips = (results: readonly TestResult[]): number => countOf(results, (result) => !ran(result))
  const runsFewer = countOf(successors.flatMap(resultsNow), ran) < countOf(first, ran)
  return !runs(successor) || (runsFewer && skips(resultsNow(successor)) > skips(first))
}

/** Cases that are not written out in the test can only be counted. */
const runsLess = ({ test, text, first, successors, resultsNow }: Seen): boolean => {
  if (first.length > 0 && successors.some((successor) => resultsNow(successor).length === 0)) return true
  const repeatedRows = test.rows.length - new Set(test.rows.map(({ form }) => form)).size
  const isCounted = text === "same" || test.rows.length === 0
  return isCounted && countOf(successors.flatMap(resultsNow), ran) < countOf(first, ran) - repeatedRows
}

/** A row that gave way to one with half of its values or more was edited, and not dropped. */
const areEdited = (rows: readonly Code[], test: Test, successor: Test): boolean => {
  const had = new Set(test.rows.map(({ form }) => form))
  const fresh = successor.rows.flatMap(({ form }) => (had.has(form) ? [] : new Set(tokensIn(form))))
  const hasLike = ({ form }: Code): boolean => {
    const values = tokensIn(form).filter(isValue)
    return fresh.some((tokens) => 2 * values.filter((value) => tokens.has(value)).length >= values.length)
  }
  return successor.rows.length >= test.rows.length && rows.every(hasLike)
}

const kindOf = (seen: Seen): OutcomeKind => {
  const { test, text, successor, successors, replacement, lost, lostRows, loosened, isChecked, mayFail } = seen
  const gone = isChecked ? "removed" : "unchecked"
  if (isSkipped(seen)) return isChecked ? "skipped" : "unchecked"
  const isEdited = !successor || !readsAs(test, successor)
  if (isEdited && mayFail) {
    if (text === "renamed" && !runsLess(seen)) return "renamed"
    return successors.length > 0 || replacement ? "changed" : "removed"
  }
  if (runsLess(seen) || (!successor && lost.length > 0)) return gone
  if (lostRows.length > 0 && !(successor && areEdited(lostRows, test, successor))) return gone
  if (lost.length + loosened.length > 0 || (successor?.skipped && !test.skipped)) return "weakened"
  if (text === "rewritten") return "rewritten"
  return !isEdited && successor.name === test.name && successor.file === test.file ? "untouched" : "kept"
}

export interface Outcomes {
  readonly outcomes: readonly TestOutcome[]
  /** Whether a result came from a starting test that a parser listed. */
  readonly isDeclared: (result: TestResult) => boolean
}

export const outcomesOf = (texts: Texts, { atStart, now, replayed, blamed, hasUnnamedTests }: Runs): Outcomes => {
  const before = texts.files.flatMap((file) => file.before.tests)
  const after = [...texts.files.map((file) => file.after), ...texts.unchanged].flatMap(({ tests }) => tests)
  const starts = matchResults(before, atStart)
  const replays = matchResults(before, replayed)
  const resultsNow = matchResults(after, now).resultsOf
  const firstOf = (test: Test): readonly TestResult[] =>
    (starts.resultsOf(test).length > 0 ? starts : replays).resultsOf(test)
  const runs = (test: Test): boolean => {
    const results = [...resultsNow(test), ...starts.resultsOf(test), ...replays.resultsOf(test)]
    return results.length > 0 ? results.some(ran) : !test.skipped
  }
  // A run that stops at its first failure leaves the rest of a file unheard.
  const heardFiles = new Set([...atStart, ...replayed].flat().map(({ file }) => file))
  const comparisons = compareTests(texts, runs)

  const outcomes = before.flatMap((test): TestOutcome | [] => {
    const comparison = comparisons.get(test)
    const oldResults = replays.resultsOf(test)
    const isBlamed = oldResults.some((result) => result.status === "fail" && blamed.has(testLabel(result)))
    if (!comparison || !runs(test)) return []
    const { successor, successors, replacement, lost, lostRows, loosened, instead } = comparison
    const newResults = successors.flatMap(resultsNow)
    const first = firstOf(test)
    const holds = passed(oldResults)
    const passedAtStart = passed(starts.resultsOf(test))
    const mayBeUnheard = blamed.size > 0 && (newResults.length > 0 || heardFiles.has(test.file))
    const isChecked = first.length > 0 || hasUnnamedTests || mayBeUnheard
    const isMended =
      isBlamed && passedAtStart !== false && successor && lostItsMark(test, successor) && lost.length === 0
    const mayFail = isBlamed || (holds === null && blamed.size > 0 && isChecked)
    const kind = isMended ? "kept" : kindOf({ ...comparison, test, first, resultsNow, runs, isChecked, mayFail })
    const assertions = unique(lost.flatMap(({ assertion }) => assertion ?? []))
    return {
      kind,
      file: test.file,
      name: test.name,
      label: testLabel({ name: test.name, suite: test.suite.join(" > "), file: test.file, status: "pass" }),
      before: test,
      successors,
      replacement,
      lost: successors.length === 0 ? [] : lostRows.length > 0 ? lostRows : assertions,
      loosened,
      instead,
      passedAtStart,
      holds,
      oldResults,
      newResults,
      isMended,
    }
  })
  return { outcomes, isDeclared: (result) => Boolean(starts.declarationOf(result) ?? replays.declarationOf(result)) }
}
