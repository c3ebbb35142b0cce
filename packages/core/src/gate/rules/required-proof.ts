/** With `--require-proof`, only a result that is `proven` passes. */
import * as Effect from "effect/Effect"
import { messages } from "../../words/messages.ts"
import type { Rule } from "../rule.ts"

export const requiredProof: Rule = {
  name: "required-proof",
  judge: ({ candidate, found: { grade } }) => {
    const { requireProof, lang } = candidate.loop.contract
    if (!requireProof || grade?.proof === "proven") return Effect.succeed({})
    const say = messages(lang).refusal
    return Effect.succeed({ refusals: [{ text: say.needsProof(grade?.detail ?? ""), order: say.addProof }] })
  },
}
