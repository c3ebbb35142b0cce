/** Reads a run test by test. */
import { testLabel } from "../../domain/ledger.ts"
import type { TestResult } from "../../plugin/source.ts"
import type { Outcome } from "../../services/verification/round.ts"
import type { Obstacle, Result, Run, Selected } from "./request.ts"

export const labelOf = ({ result }: Selected): string => testLabel(result)

const testsIn = ({ source: { name }, evidence: { tests, status } }: Outcome): readonly TestResult[] =>
  tests ?? (status === "error" ? [] : [{ name, status }])

export const resultOf = (run: Run, notes: Result["notes"]): Result => {
  const { outcomes } = run
  const tests = outcomes.flatMap(testsIn)
  const labels = (wanted: TestResult["status"]): Set<string> =>
    new Set(tests.filter(({ status }) => status === wanted).map(testLabel))
  return {
    ...run,
    obstacle: null,
    passed: labels("pass").difference(labels("fail")),
    failed: labels("fail"),
    excluded: new Set(),
    messages: [...tests.map(({ message }) => message), ...outcomes.map(({ evidence }) => evidence.output)].join("\n"),
    trouble: outcomes.find(({ trouble }) => trouble)?.trouble ?? null,
    seconds: outcomes.reduce((sum, { seconds }) => sum + seconds, 0),
    notes,
  }
}

export const blockedBy = (obstacle: Obstacle): Result => ({
  ...resultOf({ outcomes: [], inWorkingFolder: false, startedAt: Date.now() }, new Map()),
  obstacle,
})

/** Keeps only what the result says of these tests. */
export const limitedTo = (result: Result, labels: ReadonlySet<string>): Result => ({
  ...result,
  passed: new Set(result.passed).intersection(labels),
  failed: new Set(result.failed).intersection(labels),
})
