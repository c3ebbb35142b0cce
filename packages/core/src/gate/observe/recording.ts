/** What recorded runs tell of each test and each function. */

import { unique } from "../../domain/text.ts"
import type { Source } from "../../plugin/source.ts"
import type { Result, Selected } from "../lab/request.ts"
import { evidenceOf } from "../lab/results.ts"
import type { CodeFunction } from "./change.ts"
import { type MarkedFile, wouldBeHeard } from "./marks.ts"
import type { Log } from "./record-log.ts"

/** What one test executed, as ids of functions. */
export interface RecordedTest extends Selected {
  /** It was seen to run these, itself or through a helper, a subtest or a child process. */
  readonly own: ReadonlySet<string>
  /** Those of `own` whose first call came straight from its own file. Some languages never tell. */
  readonly direct: ReadonlySet<string>
  /** These ran for it or for a neighbour: as its file loaded, in a group's hook, or beside a concurrent test. */
  readonly shared: ReadonlySet<string>
}

export interface RecordedCheck {
  readonly source: Source
  readonly result: Result
  readonly tests: readonly RecordedTest[]
  /** These ran, but for no test or file that can be named. Any test of the check may depend on them. */
  readonly shared: ReadonlySet<string>
  /** These were not seen to run, and yet may have: in a browser, as a built copy, or in a test that broke off. */
  readonly unknown: ReadonlySet<string>
  /** False where `direct` is empty only because the language does not tell. */
  readonly tellsCallers: boolean
  /** The project's files that it loaded as code, as far as its runners tell. */
  readonly loaded: ReadonlySet<string>
  /** Those of `files` that any of its programs opened. Undefined if that cannot be seen on this disk. */
  readonly read: ReadonlySet<string> | undefined
}

export interface Recording {
  readonly checks: readonly RecordedCheck[]
  readonly tests: readonly RecordedTest[]
  /** `not-run` is said only where every check would have seen a call. */
  readonly reach: (id: string) => "run" | "not-run" | "unknown"
  /** Every test that may depend on the function. No other test can notice a change to it. */
  readonly testsOf: (id: string) => readonly RecordedTest[]
}

interface Observed {
  readonly source: Source
  readonly result: Result
  readonly log: Log
  readonly read: readonly string[] | undefined
  /** When the checkout was ready, in Unix milliseconds. */
  readonly startedAt: number
  readonly isComplete: boolean
}

/** Turns the numbers of marks back into functions. */
export const checkOf = (
  { source, result, log, read, startedAt, isComplete }: Observed,
  asked: readonly CodeFunction[],
  marked: readonly MarkedFile[],
  isInTree: (path: string) => boolean,
): RecordedCheck => {
  const functions = new Map(marked.flatMap((file) => [...file.functions]))
  const idsOf = (numbers: Iterable<number> = []): Set<string> =>
    new Set([...numbers].flatMap((number) => functions.get(number) ?? []))
  const heard = isComplete ? marked.filter(wouldBeHeard(log, startedAt, isInTree)) : []
  const known = idsOf([...log.ran, ...heard.flatMap((file) => [...file.functions.keys()])])
  // What ran here may have run in a browser too, for any test.
  const missed = marked.filter(({ language }) => log.misses.has(language)).flatMap((file) => [...file.functions.keys()])
  const named = evidenceOf(result, source.name).tests
  const tests = named?.map((test): RecordedTest => {
    const marks = log.byTest.get(test)
    return { source, result: test, own: idsOf(marks?.own), direct: idsOf(marks?.direct), shared: idsOf(marks?.shared) }
  })
  // A check that names no tests counts as one test.
  const status = evidenceOf(result, source.name).status === "pass" ? "pass" : "fail"
  const whole: RecordedTest = {
    source,
    result: { name: source.name, status },
    own: idsOf(log.ran),
    direct: new Set(),
    shared: new Set(),
  }
  return {
    source,
    result,
    tests: tests ?? (result.obstacle ? [] : [whole]),
    shared: idsOf(named ? [...log.byCheck, ...missed.filter((number) => log.ran.has(number))] : []),
    unknown: new Set(asked.map(({ id }) => id)).difference(known),
    tellsCallers: log.tellsCallers,
    loaded: new Set(log.loaded.keys().filter(isInTree)),
    read: read && new Set(read),
  }
}

export const recordingOf = (checks: readonly RecordedCheck[]): Recording => {
  const tests = checks.flatMap((check) => check.tests)
  const seenIn = new Map<string, RecordedTest[]>()
  for (const test of tests)
    for (const id of new Set([...test.own, ...test.shared])) seenIn.getOrInsertComputed(id, () => []).push(test)
  return {
    checks,
    tests,
    reach: (id) => {
      if (seenIn.has(id) || checks.some(({ shared }) => shared.has(id))) return "run"
      return checks.length === 0 || checks.some(({ unknown }) => unknown.has(id)) ? "unknown" : "not-run"
    },
    testsOf: (id) => {
      const anyOf = checks.filter(({ shared, unknown }) => shared.has(id) || unknown.has(id))
      const ran = anyOf.flatMap((check) => check.tests).filter(({ result }) => result.status !== "skip")
      return unique([...(seenIn.get(id) ?? []), ...ran])
    },
  }
}
