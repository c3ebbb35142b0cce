/** Every condition is ticked, and every check holds. */
import * as Effect from "effect/Effect"
import { failingTests } from "../../domain/check.ts"
import { testLabel } from "../../domain/ledger.ts"
import { clip, someOf } from "../../domain/text.ts"
import { messages } from "../../words/messages.ts"
import type { Rule } from "../rule.ts"

export const openWork: Rule = {
  name: "open-work",
  always: true,
  judge: ({ candidate, now, conditions }) => {
    const say = messages(candidate.loop.contract.lang)
    const open = conditions.filter(({ done }) => !done).map(({ text }) => clip(text, 200))
    const unmet = now.outcomes.filter(({ source, evidence }) => evidence.status !== "pass" && !source.advisory)
    const failing = unmet.filter((outcome) => !candidate.tolerates(outcome))
    const remaining = unmet.flatMap(({ source, evidence }) =>
      evidence.status === "error" ? [] : evidence.tests?.length ? failingTests(evidence).map(testLabel) : source.name,
    )
    const idle = failing.length === 0 && remaining.length > 0 && candidate.comparison.changes.length === 0
    const texts = [
      open.length > 0 && say.conditionsOpen(someOf(open)),
      failing.length > 0 &&
        say.checksFail(
          someOf(failing.map(({ source, evidence }) => `${source.name} (${clip(evidence.summary, 200)})`)),
        ),
      idle && say.refusal.nothingChanged(someOf(remaining, 10)),
    ]
    return Effect.succeed({ refusals: texts.flatMap((text) => (text ? [{ text }] : [])) })
  },
}
