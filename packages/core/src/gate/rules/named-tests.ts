/** A test that is named beneath a condition must have run and passed. */
import * as Effect from "effect/Effect"
import { testLabel } from "../../domain/ledger.ts"
import { isNamed } from "../../domain/named-tests.ts"
import { clip, someOf, unique } from "../../domain/text.ts"
import type { TestResult } from "../../plugin/source.ts"
import { messages } from "../../words/messages.ts"
import type { Rule, Submission } from "../rule.ts"

const testsOf = ({ now }: Submission): TestResult[] =>
  now.outcomes.flatMap(({ source, evidence }) => (source.advisory ? [] : (evidence.tests ?? [])))

/** The conditions whose named tests all pass, with one that counts as proof under each name. */
export const shownByTests = (at: Submission, proving: ReadonlySet<string>): string[] => {
  const shows = (name: string): boolean => {
    const named = testsOf(at).filter((test) => isNamed(test, name))
    return named.every(({ status }) => status !== "fail") && named.some((test) => proving.has(testLabel(test)))
  }
  return at.conditions.filter(({ tests = [] }) => tests.length > 0 && tests.every(shows)).map(({ text }) => text)
}

export const namedTests: Rule = {
  name: "named-tests",
  always: true,
  judge: (at) =>
    Effect.sync(() => {
      const say = messages(at.candidate.loop.contract.lang).proof
      const passing = testsOf(at).filter(({ status }) => status === "pass")
      // A check without per-test results may well have run it. The condition then stands on the agent's word.
      if (passing.length === 0 && at.now.outcomes.every(({ evidence }) => !evidence.tests)) return {}
      const refusals = at.conditions.flatMap(({ text, tests = [] }) =>
        tests
          .filter((name) => !passing.some((test) => isNamed(test, name)))
          .map((name) => {
            const words = name.toLowerCase().match(/[\p{L}\p{N}]{3,}/gu) ?? []
            const likeness = (label: string): number =>
              words.filter((word) => label.toLowerCase().includes(word)).length
            const nearest = unique(passing.map(testLabel)).sort((a, b) => likeness(b) - likeness(a))
            return { text: say.noSuchTest(name, clip(text, 200), someOf(nearest.slice(0, 3))) }
          }),
      )
      return { refusals }
    }),
}
