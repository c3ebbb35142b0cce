/** A run that stopped early proves nothing, and what a check could not see is said. */
import * as Effect from "effect/Effect"
import { unique } from "../../domain/text.ts"
import { messages } from "../../words/messages.ts"
import type { Rule } from "../rule.ts"

export const wholeRuns: Rule = {
  name: "whole-runs",
  judge: ({ candidate, now }) => {
    const say = messages(candidate.loop.contract.lang).doubt
    const outcomes = now.outcomes.filter(({ source }) => !source.advisory)
    const cutShort = outcomes.flatMap(({ source, evidence }) =>
      evidence.incomplete === undefined ? [] : say.stoppedEarly(source.name, evidence.incomplete),
    )
    const caveats = outcomes.flatMap(
      ({ source, evidence }) => evidence.caveats?.map((text) => `${source.name}: ${text}`) ?? [],
    )
    return Effect.succeed({
      attention: cutShort.map((text) => ({ kind: "stopped-early", text, file: null, line: null })),
      unchecked: unique(caveats),
      unproven: cutShort,
    })
  },
}
