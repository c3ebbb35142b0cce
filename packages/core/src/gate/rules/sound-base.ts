/** With no loop, the start was measured in a scratch checkout. A check that fails in any such checkout proves nothing by failing there. */
import * as Effect from "effect/Effect"
import { someOf } from "../../domain/text.ts"
import { messages } from "../../words/messages.ts"
import { evidenceOf } from "../candidate.ts"
import type { Rule } from "../rule.ts"

export const soundBase: Rule = {
  name: "sound-base",
  judge: Effect.fnUntraced(function* ({ candidate, now, hasAgent }) {
    if (hasAgent) return {}
    const doubtful = candidate.sources
      .filter(({ name, advisory }) => !advisory && evidenceOf(now, name).status === "pass")
      .filter(({ name }) => {
        const { status, tests = [] } = candidate.ledger[name] ?? {}
        return status !== "pass" && !tests.some((test) => test.status === "pass")
      })
    if (doubtful.length === 0) return {}
    const control = yield* candidate.cleanRun
    const unsound = doubtful.flatMap(({ name }) => (evidenceOf(control, name).status === "pass" ? [] : name))
    if (unsound.length === 0) return {}
    const unchecked = [messages(candidate.loop.contract.lang).unchecked.base(someOf(unsound))]
    return { unchecked, unproven: unchecked }
  }),
}
