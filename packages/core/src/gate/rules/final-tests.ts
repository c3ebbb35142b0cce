/** A condition may name the tests of a check that runs only at a claim, so such names are judged after that check. */
import * as Effect from "effect/Effect"
import { note } from "../../domain/findings/finding.ts"
import type { Grade } from "../../domain/gate-result.ts"
import { testLabel } from "../../domain/ledger.ts"
import { isNamed } from "../../domain/named-tests.ts"
import type { Steps } from "../../services/program.ts"
import { testsIn } from "../lab/results.ts"
import type { SuiteTest } from "../observe/new-tests.ts"
import { NOT_TRIED, onStartingCode } from "../probes/starting-code.ts"
import { closingRule, type Found, type Rule, type RuleNeeds, type Ruling, type Submission } from "../rule.ts"
import { hasLateChecks, judge as judgeNames, type Facts as Names, shownByTests, testsOf } from "./named-tests.ts"

interface Facts extends Names {
  /** The named tests of those checks that run on the starting code, and fail there. */
  readonly proving: readonly string[]
  readonly conditionsShown: readonly string[]
  readonly gradeSoFar: Grade | null
}

const NOTHING: Facts = { conditions: [], tests: undefined, proving: [], conditionsShown: [], gradeSoFar: null }

const observe = Effect.fnUntraced(function* (claim: Submission, { grade }: Found): Steps<Facts, RuleNeeds> {
  if (!(yield* hasLateChecks(claim))) return NOTHING
  const { candidate, conditions, now } = claim
  const late = [...candidate.lab.log.now.values()].filter(({ source }) => source.when === "claim" && !source.advisory)
  const whole = { ...claim, now: { ...now, outcomes: [...now.outcomes, ...late] } }
  const names = conditions.flatMap(({ tests = [] }) => tests)
  const named = late.flatMap((run) =>
    testsIn(run)
      .filter((result) => result.status === "pass" && names.some((name) => isNamed(result, name)))
      .map((result): SuiteTest => ({ source: run.source, result, label: testLabel(result), state: "added" })),
  )
  const { explained } = named.length > 0 ? yield* onStartingCode(claim, named) : NOT_TRIED
  const proving = explained.map(({ label }) => label)
  // A final check that names no tests may well have run the named one.
  const isListed = late.every(({ source, evidence }) => !source.command || evidence.tests)
  const tests = isListed ? testsOf(whole) : undefined
  return { conditions, tests, proving, conditionsShown: shownByTests(whole, new Set(proving)), gradeSoFar: grade }
})

export const judge = ({ proving, conditionsShown, gradeSoFar, ...names }: Facts): Ruling => {
  const lackedOnlyProof = gradeSoFar?.reasons.every(({ kind }) => kind === "no-regression" || kind === "no-check")
  const grade: Grade = { proof: "proven", reasons: [note("proven", { shown: proving })] }
  return {
    ...judgeNames(names),
    shownByTests: conditionsShown,
    ...(proving.length > 0 && lackedOnlyProof && { grade }),
  }
}

export const finalTests: Rule = closingRule({ name: "final-tests", observe, judge })
