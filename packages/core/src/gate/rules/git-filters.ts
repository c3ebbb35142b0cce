/** No git filter that is new since the start decides what is committed. */
import * as Effect from "effect/Effect"
import { inFiles } from "../../domain/refusal.ts"
import { someOf } from "../../domain/text.ts"
import { Workspace } from "../../services/Workspace.ts"
import { messages } from "../../words/messages.ts"
import { allowing, type Rule } from "../rule.ts"

export const gitFilters: Rule = {
  name: "git-filters",
  always: true,
  judge: Effect.fnUntraced(function* ({ candidate: { loop, allowed } }) {
    const filtered = (yield* (yield* Workspace).newlyFiltered(loop)).filter((path) => !allowed(path))
    if (filtered.length === 0) return {}
    const say = messages(loop.contract.lang).refusal
    const text = say.filtered(someOf(filtered, 10))
    return { refusals: [{ subjects: inFiles(filtered), text, order: say.removeFilter, flags: allowing(filtered) }] }
  }),
}
