/** The third fact of an item: whether a changed test fails on the starting code. Only those tests are run. */
import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors.ts"
import { testLabel } from "../../domain/ledger.ts"
import type { Suite } from "../harness.ts"
import { changedHarness } from "../observe/change.ts"
import type { Submission } from "../rule.ts"
import type { TestOutcome } from "../test-changes/outcomes.ts"
import { selectedIn } from "../test-changes/replay.ts"

/** A test that is not in the answer could not be tried. */
export const failingOnOldCode = Effect.fnUntraced(function* (
  claim: Submission,
  suites: readonly Suite[],
  outcomes: readonly TestOutcome[],
): Effect.fn.Return<Map<TestOutcome, boolean>, Failure> {
  const { comparison, lab } = claim.candidate
  const passingOf = ({ newResults }: TestOutcome) => newResults.filter(({ status }) => status === "pass")
  const tried = outcomes.filter((outcome) => passingOf(outcome).length > 0)
  const select = selectedIn(claim.now, suites, tried.flatMap(passingOf))
  if (select.length === 0) return new Map()
  const isOldCode = comparison.changes.length === changedHarness(claim).filter(({ mixed }) => !mixed).length
  if (isOldCode) return new Map(tried.map((outcome) => [outcome, false]))

  const run = yield* lab.run({ code: "start", tests: "new", select })
  if (run.obstacle || run.trouble) return new Map()
  const { passed, failed, excluded } = run
  // A test that cannot load there fails. One that a run did not reach, after another test failed, is not known to.
  const filesThatLoaded = new Set(select.flatMap(({ result }) => (failed.has(testLabel(result)) ? [result.file] : [])))
  const isWhole = failed.size === 0 || run.outcomes.every(({ evidence }) => !evidence.incomplete)
  return new Map(
    tried.flatMap((outcome): [TestOutcome, boolean][] => {
      const results = passingOf(outcome)
      const labels = new Set(results.map(testLabel))
      if (!labels.isDisjointFrom(failed)) return [[outcome, true]]
      if (labels.isSubsetOf(passed)) return [[outcome, false]]
      const didNotLoad = isWhole && labels.isDisjointFrom(excluded) && !filesThatLoaded.has(results[0]?.file)
      return didNotLoad ? [[outcome, true]] : []
    }),
  )
})
