/** Nothing changes that `--protect` names, be it committed or ignored. */
import * as Effect from "effect/Effect"
import { messages } from "../../domain/messages.ts"
import { inFiles } from "../../domain/refusal.ts"
import { globMatcher, someOf } from "../../domain/text.ts"
import type { Rule } from "../rule.ts"
import { changedIgnored } from "./clean-checkout.ts"

export const protectedPaths: Rule = {
  name: "protected-paths",
  always: true,
  judge: Effect.fnUntraced(function* ({ candidate, now }) {
    const { protect, lang } = candidate.loop.contract
    if (protect.length === 0) return {}
    const changed = candidate.comparison.changes.map(({ path }) => path)
    const touched = [...changed, ...(yield* changedIgnored(candidate, now.startedAt))].filter(globMatcher(protect))
    if (touched.length === 0) return {}
    const intact = protect.filter((glob) => !touched.some(globMatcher([glob])))
    const flags = ["", ...intact].flatMap((glob) => ["--protect", glob])
    const text = messages(lang).refusal.protectedFiles(someOf(touched, 10))
    return { refusals: [{ subjects: inFiles(touched), text, flags }] }
  }),
}
