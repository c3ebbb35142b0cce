/** Reads a run test by test. */

import { failsOnlyInReplay } from "../../domain/integrity.ts"
import { testLabel } from "../../domain/ledger.ts"
import type { Evidence, TestResult } from "../../plugin/source.ts"
import type { Outcome } from "../../services/verification/round.ts"
import type { Obstacle, Result, Run, Selected } from "./request.ts"

export const labelOf = ({ result }: Selected): string => testLabel(result)

export const evidenceOf = (run: Run, name: string): Evidence =>
  run.outcomes.find(({ source }) => source.name === name)?.evidence ?? { status: "error", summary: name }

/** What fails in `run` and not in `reference`: tests by label, or a check's name where no test explains its failure. */
export const failingOnlyIn = (run: Run, reference: Run): string[] =>
  run.outcomes.flatMap(({ source: { name }, evidence }) =>
    failsOnlyInReplay({ name, now: evidenceOf(reference, name), replayed: evidence }),
  )

const testsIn = ({ source: { name }, evidence: { tests, status } }: Outcome): readonly TestResult[] =>
  tests ?? (status === "error" ? [] : [{ name, status }])

export const resultOf = (run: Run, notes: Result["notes"] = new Map(), roots: Result["roots"] = []): Result => {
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
    roots,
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
