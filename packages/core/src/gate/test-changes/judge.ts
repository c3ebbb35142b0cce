/** Gathers what was observed of the starting tests, and judges each of them. */
import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors.ts"
import { isPlaceholder, pairTests, testLabel } from "../../domain/ledger.ts"
import type { TestResult } from "../../plugin/source.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import { evidenceOf, type Run } from "../candidate.ts"
import { isAdded, type Suite } from "../harness.ts"
import type { Submission } from "../rule.ts"
import { withDuplicates } from "./duplicates.ts"
import { type Fate, fatesOf, type Observed } from "./fates.ts"
import type { TestFile } from "./files.ts"
import { lostResults } from "./lost-results.ts"

export const observe = (
  { candidate, now }: Submission,
  suites: readonly Suite[],
  files: readonly TestFile[],
  replay: Run | undefined,
  blamed: readonly string[],
): Observed => {
  const names = now.outcomes.flatMap(({ source }) => (source.advisory ? [] : source.name))
  const replayed = names.map((name) => (replay && evidenceOf(replay, name).tests) ?? [])
  const named = new Set(
    replayed.flat().flatMap((test) => (isPlaceholder(test) || test.name === test.file ? [] : testLabel(test))),
  )
  return {
    files,
    atStart: names.map((name) => candidate.ledger[name]?.tests ?? []),
    now: names.map((name) => evidenceOf(now, name).tests ?? []),
    replayed,
    blamed: new Set(blamed),
    unattributed: blamed.some((label) => !named.has(label)),
    blind: suites.some(({ source, purpose }) => purpose === "tests" && !evidenceOf(now, source.name).tests),
  }
}

/** The files that a suite without per-test results may run, and whose tests no parser could list. */
export const unreadFiles = ({ files, blind, atStart, now }: Observed): TestFile[] => {
  const reported = new Set([...atStart, ...now].flat().map(({ file }) => file))
  return blind
    ? files.filter(({ path, before }) => before.text && before.tests.length === 0 && !reported.has(path))
    : []
}

export const judgeTests = Effect.fnUntraced(function* (
  at: Submission,
  seen: Observed,
): Effect.fn.Return<Fate[], Failure, Toolchain> {
  const { allowed } = at.candidate
  const { declaredTests } = yield* Toolchain
  const { fates, isJudged } = fatesOf(seen)
  const unjudged = (result: TestResult): boolean => !isJudged(result) && !isAdded(at.candidate, result.file ?? "")

  const byResults = seen.atStart.flatMap((started, index) => {
    const [now = [], replayed = []] = [seen.now[index], seen.replayed[index]]
    // Tests that could not load at the start are first seen when the starting files run on the new code.
    const unknown = (results: readonly TestResult[]): readonly TestResult[] => pairTests(started, results).added
    const late = lostResults(unknown(replayed), unknown(now), seen.files, unjudged)
    return [
      ...lostResults(started, now, seen.files, unjudged),
      ...late.map((fate) => ({ ...fate, passedAtStart: null })),
    ]
  })
  const unread = unreadFiles(seen)
  const declared = (some: readonly TestFile[], side: "before" | "after"): TestResult[] =>
    some.flatMap((file) => declaredTests(file.path, file[side].text))
  const byText =
    unread.length > 0 ? lostResults(declared(unread, "before"), declared(seen.files, "after"), seen.files) : []

  const others = new Map(
    [...byResults, ...byText.map((fate) => ({ ...fate, passedAtStart: null }))].map((fate) => [fate.label, fate]),
  )
  const isAllowed = ({ file }: Fate): boolean =>
    file === undefined ? allowed("**") || seen.files.some(({ path }) => allowed(path)) : allowed(file)
  return [...(yield* withDuplicates(at, seen, fates)), ...others.values()].filter((fate) => !isAllowed(fate))
})
