/** Reads a run test by test. */

import type { Ledger } from "../../domain/events.ts"
import { failsOnlyInReplay } from "../../domain/integrity.ts"
import { failsAsBefore, testLabel, withoutNumbers } from "../../domain/ledger.ts"
import type { Evidence, TestResult } from "../../plugin/source.ts"
import type { CheckRun } from "../../services/verification/round.ts"
import type { Obstacle, Result, Run, Selected } from "./request.ts"

export const labelOf = ({ result }: Selected): string => testLabel(result)

export const evidenceOf = (run: Run, name: string): Evidence =>
  run.outcomes.find(({ source }) => source.name === name)?.evidence ?? { status: "error", summary: name }

/** What fails in `run` and not in `reference`: tests by label, or a check's name where no test explains its failure. */
export const failingOnlyIn = (run: Run, reference: Run): string[] =>
  run.outcomes.flatMap(({ source: { name }, evidence }) =>
    failsOnlyInReplay({ name, now: evidenceOf(reference, name), replayed: evidence }),
  )

/** What the checks gave in the working folder, as far as they have run there, and what they gave at the start. */
export interface Expected {
  readonly now: ReadonlyMap<string, CheckRun>
  readonly atStart: Ledger
}

export const withStatus = (tests: readonly TestResult[], ...statuses: TestResult["status"][]): string[] =>
  tests.filter(({ status }) => statuses.includes(status)).map(testLabel)

interface Named {
  readonly source: { readonly name: string }
  readonly evidence: Evidence
}

/** A check that names no tests counts as one test, named like the check. */
export const testsIn = ({ source: { name }, evidence: { tests, status } }: Named): readonly TestResult[] =>
  tests ?? (status === "error" ? [] : [{ name, status }])

/** The tests that pass, by names that stay the same from run to run. */
export const passingIn = (outcome: Named): string[] =>
  testsIn(outcome).flatMap((test) => (test.status === "pass" ? withoutNumbers(test) : []))

export const resultOf = (run: Run, roots: Result["roots"] = []): Result => {
  const { outcomes } = run
  const tests = outcomes.flatMap(testsIn)
  const failed = new Set(withStatus(tests, "fail"))
  return {
    ...run,
    obstacle: null,
    passed: new Set(withStatus(tests, "pass")).difference(failed),
    failed,
    excluded: new Set(),
    messages: [...tests.map(({ message }) => message), ...outcomes.map(({ evidence }) => evidence.output)].join("\n"),
    trouble: outcomes.find(({ trouble }) => trouble)?.trouble ?? null,
    seconds: outcomes.reduce((sum, { seconds }) => sum + seconds, 0),
    roots,
  }
}

export const blockedBy = (obstacle: Obstacle): Result => ({
  ...resultOf({ outcomes: [], inWorkingFolder: false, startedAt: Date.now() }),
  obstacle,
})

export const ranElsewhere = ({ outcomes }: Run): Result =>
  blockedBy({ kind: "runs-elsewhere", detail: outcomes.map(({ source }) => source.command ?? source.name).join(", ") })

/** Keeps only what the result says of these tests. */
export const limitedTo = (result: Result, labels: ReadonlySet<string>): Result => ({
  ...result,
  passed: new Set(result.passed).intersection(labels),
  failed: new Set(result.failed).intersection(labels),
})

/** Leaves out the tests that passed in a later run under titles with other numbers. */
export const withoutRetitled = (tests: readonly TestResult[], later: readonly TestResult[]): TestResult[] => {
  const known = new Set(tests.map(testLabel))
  const retitled = new Set(
    later.filter((test) => test.status === "pass" && !known.has(testLabel(test))).map(withoutNumbers),
  )
  return tests.filter((test) => retitled.size === 0 || !retitled.has(withoutNumbers(test)))
}

/**
 * What keeps a run from standing for one in the working folder: what fails only there, and what passed in the working
 * folder and did not get to. A suite that finds no database may skip its tests, or never declare them.
 */
export const shortfall = (run: Run, expected: Expected, wanted?: ReadonlySet<string>): string[] =>
  run.outcomes.flatMap((outcome) => {
    const { name } = outcome.source
    const now = expected.now.get(name)?.evidence
    const failing = failsOnlyInReplay({ name, now: now ?? { status: "pass", summary: "" }, replayed: outcome.evidence })
    const ran = new Set(withStatus(testsIn(outcome), "pass", "fail"))
    const atStart = expected.atStart[name]?.tests
    const skippedAtStart = new Set(withStatus(atStart ?? [], "skip"))
    const due = now?.tests
      ? withStatus(withoutRetitled(now.tests, testsIn(outcome)), "pass")
      : withStatus(testsIn(outcome), "skip").filter((label) => atStart && !skippedAtStart.has(label))
    const missing = due.filter((label) => !ran.has(label) && (wanted?.has(label) ?? true))
    return [...new Set([...failing, ...missing])]
  })

/** Whether any check fails in a way in which it did not at the start. */
export const failsAnew = (outcomes: Run["outcomes"], atStart: Ledger): boolean =>
  outcomes.some(
    ({ source, evidence }) =>
      evidence.status !== "pass" && !source.advisory && !failsAsBefore(atStart[source.name], evidence),
  )
