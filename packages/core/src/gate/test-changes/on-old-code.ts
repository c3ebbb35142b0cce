/** The third fact of an item: whether the new test fails on the starting code. Only those tests are run. */
import * as Effect from "effect/Effect"
import { testLabel } from "../../domain/ledger.ts"
import type { Program } from "../../services/program.ts"
import { evidenceOf } from "../candidate.ts"
import { overlay, type Suite } from "../harness.ts"
import { newHarness } from "../old-code.ts"
import { checkoutOf } from "../probes/checkout.ts"
import type { Submission } from "../rule.ts"
import { patience } from "../runs.ts"
import type { Fate, Observed } from "./fates.ts"
import { placeResults } from "./results.ts"

export const failsOnOldCode = Effect.fnUntraced(function* (
  at: Submission,
  suites: readonly Suite[],
  seen: Observed,
  fates: readonly Fate[],
): Program<(fate: Fate) => boolean | null> {
  const { candidate, now } = at
  const placed = placeResults(
    seen.files.flatMap(({ after }) => after.tests),
    seen.now,
  )
  const resultsOf = ({ after }: Fate) => after.flatMap(placed.of).filter(({ status }) => status === "pass")
  const wanted = new Set(fates.flatMap(resultsOf))
  const tests = suites.flatMap(({ source }) =>
    (evidenceOf(now, source.name).tests ?? []).flatMap((result) => (wanted.has(result) ? { source, result } : [])),
  )
  if (tests.length === 0) return () => null

  const harness = newHarness(at)
  const isOldCode = candidate.comparison.changes.length === harness.filter(({ mixed }) => !mixed).length
  if (isOldCode) return (fate) => (resultsOf(fate).length > 0 ? false : null)
  const run = yield* checkoutOf(at, { tree: candidate.loop.origin.tree, overlay: overlay(candidate, harness, "after") })
  const timeoutSeconds = patience(now.outcomes.map(({ seconds }) => seconds))
  const { passed, trouble } = yield* run({ tests, narrowed: true, timeoutSeconds })
  // A test that cannot even load there has not passed.
  return (fate) =>
    trouble || resultsOf(fate).length === 0 ? null : resultsOf(fate).some((result) => !passed.has(testLabel(result)))
})
