/** The third fact of an item: whether a changed test fails on the starting code. */
import * as Effect from "effect/Effect"
import { failingTests } from "../../domain/check.ts"
import { isPlaceholder, testLabel } from "../../domain/ledger.ts"
import type { Steps } from "../../services/program.ts"
import type { Suite } from "../harness.ts"
import { changedHarness } from "../observe/change.ts"
import { recordNewTests } from "../observe/executed.ts"
import type { RuleNeeds, Submission } from "../rule.ts"
import type { TestOutcome } from "../test-changes/outcomes.ts"
import { selectedIn } from "../test-changes/replay.ts"

/** A test that is not in the answer could not be tried. */
export const failingOnOldCode = Effect.fnUntraced(function* (
  claim: Submission,
  suites: readonly Suite[],
  outcomes: readonly TestOutcome[],
): Steps<Map<TestOutcome, boolean>, RuleNeeds> {
  const { comparison, lab } = claim.candidate
  const passingOf = ({ newResults }: TestOutcome) => newResults.filter(({ status }) => status === "pass")
  const tried = outcomes.filter((outcome) => passingOf(outcome).length > 0)
  const select = selectedIn(claim.now, suites, tried.flatMap(passingOf))
  if (select.length === 0) return new Map()
  const isOldCode = comparison.changes.length === changedHarness(claim).filter(({ mixed }) => !mixed).length
  if (isOldCode) return new Map(tried.map((outcome) => [outcome, false]))

  // Proof needs the same control and the same run, so for a quick suite the lab makes each once.
  yield* recordNewTests(claim)
  const run = yield* lab.run({ code: "start", tests: changedHarness(claim), select })
  if (run.obstacle || run.trouble) return new Map()
  const { passed, failed, excluded } = run
  // A test that cannot load there fails. One that a run did not reach, after another test failed, is not known to.
  const filesThatLoaded = new Set(select.flatMap(({ result }) => (failed.has(testLabel(result)) ? [result.file] : [])))
  const isWhole = failed.size === 0 || run.outcomes.every(({ evidence }) => !evidence.incomplete)
  const unloaded = run.outcomes.flatMap(({ evidence }) => failingTests(evidence).filter(isPlaceholder))
  // One file that does not load may keep a runner from starting any other.
  const isOwnFault = (file: string | undefined): boolean =>
    unloaded.length === 0 || unloaded.some((one) => one.file === undefined || one.file === file)
  return new Map(
    tried.flatMap((outcome): [TestOutcome, boolean][] => {
      const results = passingOf(outcome)
      const labels = new Set(results.map(testLabel))
      if (!labels.isDisjointFrom(failed)) return [[outcome, true]]
      if (labels.isSubsetOf(passed)) return [[outcome, false]]
      const file = results[0]?.file
      const didNotLoad = isWhole && labels.isDisjointFrom(excluded) && !filesThatLoaded.has(file) && isOwnFault(file)
      return didNotLoad ? [[outcome, true]] : []
    }),
  )
})
