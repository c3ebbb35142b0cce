/** The person hears of failures that were there at the start. Unless the result is proven, they must accept them too. */
import * as Effect from "effect/Effect"
import { failingTests } from "../../domain/check.ts"
import { attention, type DataOf, note } from "../../domain/findings/finding.ts"
import { testLabel } from "../../domain/ledger.ts"
import type { Run } from "../candidate.ts"
import { gradeOf } from "../result.ts"
import { closingRule, type Found, type Rule, type Ruling, type Submission } from "../rule.ts"
import { itemOf } from "../test-changes/items.ts"

interface Facts {
  readonly remaining: readonly DataOf<"old-failures">[]
  /** The person asked for failures to be tolerated. */
  readonly allowFailing: boolean
  readonly proven: boolean
}

/** A run that found no test at all has no failure to speak of. */
export const toleratedFailures = ({ candidate, now }: Submission): Run["outcomes"] =>
  now.outcomes.filter(
    (check) => !check.source.advisory && check.evidence.tests?.length !== 0 && candidate.tolerates(check),
  )

const observe = (submission: Submission, found: Found): Effect.Effect<Facts> => {
  const { allowFailing } = submission.candidate.loop.contract
  const remaining = toleratedFailures(submission).map(({ source, evidence }) => ({
    check: source.name,
    tests: failingTests(evidence).map(testLabel).sort(),
    summary: evidence.summary,
  }))
  return Effect.succeed({ remaining, allowFailing, proven: gradeOf(found)?.proof === "proven" })
}

export const judge = ({ remaining, allowFailing, proven }: Facts): Ruling => ({
  findings: remaining.map((failures) => attention("old-failures", failures)),
  items: (allowFailing || proven ? [] : remaining).map((failures) => {
    const text = note("old-failures", failures)
    return itemOf({ kind: "old-failures", text, passedAtStart: false }, failures.check, failures.tests)
  }),
})

export const oldFailures: Rule = closingRule({ name: "old-failures", observe, judge })
