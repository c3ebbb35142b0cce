/** Two runs of one check, compared. */
import type { Evidence, TestResult } from "../plugin/source.ts"
import { failingTests } from "./check.ts"
import { isPlaceholder, pairTests, testLabel } from "./ledger.ts"

export interface TwoRuns {
  readonly name: string
  readonly now: Evidence
  readonly replayed: Evidence
}

/**
 * What fails in a replay though it does not now: the tests by name, or the check's own name where no test
 * explains the failure.
 */
export const failsOnlyInReplay = ({ name, now, replayed }: TwoRuns): string[] => {
  if (replayed.status === "pass") return []
  const failing = failingTests(replayed)
  if (failing.length === 0) return now.status === replayed.status && failingTests(now).length === 0 ? [] : [name]
  return pairTests(failing, failingTests(now)).gone.map(testLabel)
}

/** What failed in `replayed` and passes now, less the `doubtful`. A run that found no test proves nothing by failing. */
export const mended = ({ name, now, replayed }: TwoRuns, doubtful: ReadonlySet<string>): string[] => {
  if (replayed.status === "pass" || replayed.tests?.length === 0 || doubtful.has(name)) return []
  const { pairs, gone } = pairTests(replayed.tests, now.tests)
  const fixed = pairs.filter(([a, b]) => a.status === "fail" && b.status === "pass").map(([, b]) => testLabel(b))
  const solid = fixed.filter((label) => !doubtful.has(label))
  if (solid.length > 0) return solid

  const failedBefore = gone.filter((test) => test.status === "fail")
  if (now.status === "pass") return failedBefore.length > 0 || failingTests(replayed).length === 0 ? [name] : []
  // Other failures are tolerated, but a file that did not load now passes.
  const passes = ({ file }: TestResult): boolean => {
    const statuses = now.tests?.filter((test) => test.file === file).map(({ status }) => status) ?? []
    return statuses.includes("pass") && !statuses.includes("fail")
  }
  return failedBefore.flatMap((test) => (isPlaceholder(test) && passes(test) ? (test.file ?? []) : []))
}
