/** A test that is named beneath a condition must have run and passed. */

import * as Effect from "effect/Effect"
import type { Condition } from "../../domain/contract.ts"
import { refusal } from "../../domain/findings/finding.ts"
import { testLabel } from "../../domain/ledger.ts"
import { isNamed } from "../../domain/named-tests.ts"
import { unique } from "../../domain/text.ts"
import type { TestResult } from "../../plugin/source.ts"
import { Verification } from "../../services/Verification.ts"
import { type Rule, type Ruling, rule, type Submission } from "../rule.ts"

export interface Facts {
  readonly conditions: readonly Pick<Condition, "text" | "tests">[]
  /** Undefined if no check gives per-test results. */
  readonly tests: readonly TestResult[] | undefined
}

export const testsOf = ({ now }: Submission): TestResult[] =>
  now.outcomes.flatMap(({ source, evidence }) => (source.advisory ? [] : (evidence.tests ?? [])))

/** The conditions whose named tests all pass, with one that counts as proof under each name. */
export const shownByTests = (submission: Submission, proving: ReadonlySet<string>): string[] => {
  const shows = (name: string): boolean => {
    const named = testsOf(submission).filter((test) => isNamed(test, name))
    return named.every(({ status }) => status !== "fail") && named.some((test) => proving.has(testLabel(test)))
  }
  return submission.conditions
    .filter(({ tests = [] }) => tests.length > 0 && tests.every(shows))
    .map(({ text }) => text)
}

/** With such checks the names are judged later, once they have run. */
export const hasLateChecks = ({ candidate }: Submission): Effect.Effect<boolean, never, Verification> =>
  Verification.useSync(({ claimSources }) =>
    claimSources(candidate.loop).some(({ command, advisory, reviews }) => command && !advisory && !reviews),
  )

const observe = (submission: Submission): Effect.Effect<Facts, never, Verification> =>
  Effect.map(hasLateChecks(submission), (waits) => ({
    conditions: submission.conditions,
    tests: !waits && submission.now.outcomes.some(({ evidence }) => evidence.tests) ? testsOf(submission) : undefined,
  }))

/** The three labels that share the most words with the name. */
const nearestTo = (name: string, labels: readonly string[]): string[] => {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]{3,}/gu) ?? []
  const shared = (label: string): number => words.filter((word) => label.toLowerCase().includes(word)).length
  return labels.toSorted((a, b) => shared(b) - shared(a)).slice(0, 3)
}

export const judge = ({ conditions, tests }: Facts): Ruling => {
  // A check without per-test results may well have run it. The condition then stands on the agent's word.
  if (!tests) return {}
  const passing = tests.filter(({ status }) => status === "pass")
  const findings = conditions.flatMap(({ text: condition, tests: names = [] }) =>
    names
      .filter((name) => !passing.some((test) => isNamed(test, name)))
      .map((name) =>
        refusal("no-such-test", { name, condition, nearest: nearestTo(name, unique(passing.map(testLabel))) }),
      ),
  )
  return { findings }
}

export const namedTests: Rule = rule({ name: "named-tests", always: true, observe, judge })
