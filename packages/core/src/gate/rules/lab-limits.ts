/** What kept the lab from trying something, and what would help. */
import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors.ts"
import { attention, doubt, type Finding } from "../../domain/findings/finding.ts"
import { mended } from "../../domain/integrity.ts"
import { testLabel } from "../../domain/ledger.ts"
import type { Obstacle } from "../lab/request.ts"
import { testsIn, withStatus } from "../lab/results.ts"
import { type Rule, type Ruling, rule, type Submission } from "../rule.ts"

/** One check's tests that pass in the working folder. */
interface Passing {
  readonly label: string
  readonly isNewOrChanged: boolean
  /** It passes in a clean checkout, and not in the same one in the sandbox. */
  readonly needsOutside: boolean
}

interface Facts {
  readonly obstacles: readonly Obstacle[]
  readonly checks: readonly (readonly Passing[])[]
  readonly reachedFor: readonly string[]
  /** Whether something that failed at the start passes now, which is proof that needs no experiment. */
  readonly isMended: boolean
}

const mostlyOutside = (tests: readonly Passing[]): boolean =>
  tests.filter(({ needsOutside }) => needsOutside).length > tests.length / 2

/** A few old tests that need the internet are nobody's concern. */
const worthSaying = (tests: readonly Passing[]): Passing[] => {
  const outside = tests.filter(({ needsOutside }) => needsOutside)
  return mostlyOutside(tests) ? outside : outside.filter(({ isNewOrChanged }) => isNewOrChanged)
}

const observe = Effect.fnUntraced(function* ({ candidate, now, flaky }: Submission): Effect.fn.Return<Facts, Failure> {
  const { lab, ledger, comparison } = candidate
  const passingIn = (outcome: (typeof now.outcomes)[number], outside: ReadonlySet<string>): Passing[] => {
    const passedAtStart = new Set(withStatus(ledger[outcome.source.name]?.tests ?? [], "pass"))
    return testsIn(outcome)
      .filter(({ status }) => status === "pass")
      .map((test) => {
        const label = testLabel(test)
        const isChanged = test.file !== undefined && comparison.changeTo(test.file) !== undefined
        const needsOutside = outside.has(label) && !flaky.has(label)
        return { label, isNewOrChanged: !passedAtStart.has(label) || isChanged, needsOutside }
      })
  }
  // A failure in the sandbox may have other causes, so the same checkout is also run without it.
  const suspects = now.outcomes.filter((outcome) => worthSaying(passingIn(outcome, lab.log.failedConfined)).length > 0)
  const outside = new Set(suspects.length > 0 ? yield* lab.needOutside(suspects.map(({ source }) => source)) : [])
  const checks = suspects.map((outcome) => passingIn(outcome, outside))
  const isMended = now.outcomes.some(({ source: { name }, evidence }) => {
    const replayed = ledger[name]
    return replayed !== undefined && mended({ name, now: evidence, replayed }, flaky).length > 0
  })
  return { obstacles: lab.log.obstacles, checks, reachedFor: [...lab.log.reachedFor], isMended }
})

/** That there is no sandbox, or that the tests fail their control, the grade says. */
const findingsOn = ({ kind, detail }: Obstacle): Finding[] => {
  if (kind === "runs-elsewhere") return [doubt(kind, { checks: detail })]
  return kind === "sandbox-failed" || kind === "prepare-failed" ? [attention(kind, { why: detail })] : []
}

export const judge = ({ obstacles, checks, reachedFor, isMended }: Facts): Ruling => {
  const findings = [...new Map(obstacles.map((obstacle) => [obstacle.kind, obstacle])).values()].flatMap(findingsOn)
  const tests = checks.flatMap(worthSaying).map(({ label }) => label)
  // A failure on the old code counts only if the old tests pass there, and most of these could not be seen to.
  const weigh = checks.some(mostlyOutside) && !isMended ? doubt : attention
  if (tests.length > 0) findings.push(weigh("outside-state", { tests, needs: reachedFor }))
  return { findings }
}

export const labLimits: Rule = rule({ name: "lab-limits", observe, judge })
