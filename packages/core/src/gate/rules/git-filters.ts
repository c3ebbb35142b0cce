/** No git filter that is new since the start decides what is committed. */
import * as Effect from "effect/Effect"
import { messages } from "../../domain/messages.ts"
import { inFiles } from "../../domain/refusal.ts"
import { someOf } from "../../domain/text.ts"
import { Git } from "../../services/Git.ts"
import { newlyFiltered } from "../../services/git/filters.ts"
import { allowing, type Rule } from "../rule.ts"

export const gitFilters: Rule = {
  name: "git-filters",
  always: true,
  judge: Effect.fnUntraced(function* ({ candidate: { loop, allowed } }) {
    const filtered = (yield* newlyFiltered((yield* Git).repo(loop))).filter((path) => !allowed(path))
    if (filtered.length === 0) return {}
    const text = messages(loop.contract.lang).refusal.filtered(someOf(filtered, 10))
    return { refusals: [{ subjects: inFiles(filtered), text, flags: allowing(filtered) }] }
  }),
}
