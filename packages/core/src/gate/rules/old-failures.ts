/** Failures that were there at the start and are tolerated: they must hide nothing, and the person hears of them. */
import * as Effect from "effect/Effect"
import { failingTests } from "../../domain/check.ts"
import { testLabel } from "../../domain/ledger.ts"
import { someOf } from "../../domain/text.ts"
import type { Program } from "../../services/program.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import type { Outcome } from "../../services/verification/round.ts"
import { messages } from "../../words/messages.ts"
import type { Rule, Ruling, Submission } from "../rule.ts"
import { itemOf } from "../test-changes/items.ts"

/** A run that found no test at all has no failure to speak of. */
const tolerated = ({ candidate, now }: Submission): Outcome[] =>
  now.outcomes.filter(
    (outcome) => !outcome.source.advisory && outcome.evidence.tests?.length !== 0 && candidate.tolerates(outcome),
  )

/** A command that may end at a failure was whole only if every file of tests has been heard from. */
const hiding = Effect.fnUntraced(function* (at: Submission): Program<Ruling> {
  const { loop, comparison } = at.candidate
  const { stopsAtFirstFailure, startingTests } = yield* Toolchain
  const failing = tolerated(at)
  if (failing.length === 0 || !stopsAtFirstFailure) return {}
  const cutShort = yield* comparison.ask((changes) =>
    failing.flatMap(({ source: { name, command }, evidence }) => {
      if (!command || evidence.incomplete !== undefined || !stopsAtFirstFailure(command, changes)) return []
      const heard = new Set(evidence.tests?.map(({ file }) => file))
      const tests = startingTests(changes)
      return tests.length > 0 && tests.every((path) => heard.has(path)) ? [] : name
    }),
  )
  if (cutShort.length === 0) return {}
  const say = messages(loop.contract.lang).refusal
  const text = say.hidesTests(someOf(cutShort))
  if (loop.contract.allowFailing)
    return { attention: [{ kind: "stopped-early", text, file: null, line: null }], unproven: [text] }
  return {
    refusals: [
      {
        subjects: cutShort.map((test) => ({ file: null, test })),
        text,
        order: say.mendOldFailures,
        flags: ["--allow-failing"],
      },
    ],
  }
})

export const hiddenFailures: Rule = { name: "hidden-failures", judge: hiding }

/** It needs the grade: a result that is proven by something else may leave them be. */
export const oldFailures: Rule = {
  name: "old-failures",
  judge: (at) => {
    const { allowFailing, lang } = at.candidate.loop.contract
    const remaining = tolerated(at).map(({ source, evidence }) => {
      const labels = failingTests(evidence).map(testLabel).sort()
      return {
        name: source.name,
        labels,
        text: messages(lang).tolerated(source.name, someOf(labels) || evidence.summary),
      }
    })
    const needsApproval = !allowFailing && at.found.grade?.proof !== "proven"
    return Effect.succeed({
      attention: remaining.map(({ text }) => ({ kind: "old-failures", text, file: null, line: null })),
      items: needsApproval
        ? remaining.map(({ name, labels, text }) =>
            itemOf({ kind: "old-failures", text, passedAtStart: false }, name, labels),
          )
        : [],
    })
  },
}
