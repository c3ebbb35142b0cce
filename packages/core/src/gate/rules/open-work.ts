/** Every condition is ticked, and every check holds. */
import * as Effect from "effect/Effect"
import { failingTests } from "../../domain/check.ts"
import { refusal } from "../../domain/findings/finding.ts"
import { testLabel } from "../../domain/ledger.ts"
import { clip } from "../../domain/text.ts"
import type { Evidence } from "../../plugin/source.ts"
import { type Rule, type Ruling, rule, type Submission } from "../rule.ts"

interface Unmet {
  readonly name: string
  readonly evidence: Evidence
  readonly tolerated: boolean
}

interface Facts {
  readonly openConditions: readonly string[]
  /** The checks that do not pass, but for advisory ones. */
  readonly unmet: readonly Unmet[]
  readonly anythingChanged: boolean
}

const observe = ({ candidate, now, conditions }: Submission): Effect.Effect<Facts> =>
  Effect.succeed({
    openConditions: conditions.filter(({ done }) => !done).map(({ text }) => clip(text, 200)),
    unmet: now.outcomes
      .filter(({ source, evidence }) => evidence.status !== "pass" && !source.advisory)
      .map((check) => ({ name: check.source.name, evidence: check.evidence, tolerated: candidate.tolerates(check) })),
    anythingChanged: candidate.comparison.changes.length > 0,
  })

const failuresIn = ({ name, evidence }: Unmet): string[] => {
  if (evidence.status === "error") return []
  return evidence.tests?.length ? failingTests(evidence).map(testLabel) : [name]
}

export const judge = ({ openConditions, unmet, anythingChanged }: Facts): Ruling => {
  const findings = openConditions.length > 0 ? [refusal("conditions-open", { conditions: openConditions })] : []
  const checks = unmet
    .filter(({ tolerated }) => !tolerated)
    .map(({ name, evidence }) => ({ name, summary: clip(evidence.summary, 200) }))
  const failing = unmet.flatMap(failuresIn)
  if (checks.length > 0) findings.push(refusal("checks-fail", { checks }))
  else if (failing.length > 0 && !anythingChanged) findings.push(refusal("still-failing-unchanged", { failing }))
  return { findings }
}

export const openWork: Rule = rule({ name: "open-work", always: true, observe, judge })
