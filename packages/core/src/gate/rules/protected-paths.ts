/** Nothing changes that `--protect` names, be it committed or ignored. */
import * as Effect from "effect/Effect"
import { inFiles } from "../../domain/refusal.ts"
import { globMatcher, someOf } from "../../domain/text.ts"
import { messages } from "../../words/messages.ts"
import type { Rule } from "../rule.ts"
import { fileItem } from "../test-changes/items.ts"
import { changedIgnored } from "./clean-checkout.ts"

export const protectedPaths: Rule = {
  name: "protected-paths",
  always: true,
  judge: Effect.fnUntraced(function* (at) {
    const { candidate, now } = at
    const { protect, lang } = candidate.loop.contract
    if (protect.length === 0) return {}
    const changed = candidate.comparison.changes.map(({ path }) => path)
    const touched = [...changed, ...(yield* changedIgnored(candidate, now.startedAt))].filter(globMatcher(protect))
    if (touched.length === 0) return {}
    const say = messages(lang)
    if (!at.hasAgent && touched.every(candidate.comparison.changeTo))
      return {
        items: touched.map((path) =>
          fileItem(at, { path }, { kind: "protected-path", text: say.approval.protected(path) }),
        ),
      }

    const intact = protect.filter((glob) => !touched.some(globMatcher([glob])))
    const flags = ["", ...intact].flatMap((glob) => ["--protect", glob])
    const text = say.refusal.protectedFiles(someOf(touched, 10))
    return { refusals: [{ subjects: inFiles(touched), text, order: say.refusal.restore, flags }] }
  }),
}
