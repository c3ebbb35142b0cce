/** The config and its plugins are as they were when the loop began. */
import * as Effect from "effect/Effect"
import { folderOf } from "../../domain/loop.ts"
import { messages } from "../../domain/messages.ts"
import { inFiles } from "../../domain/refusal.ts"
import { someOf } from "../../domain/text.ts"
import { brokenPins } from "../../plugin/pins.ts"
import type { Rule } from "../rule.ts"

export const pinnedConfig: Rule = {
  name: "pinned-config",
  always: true,
  judge: ({ candidate: { loop, comparison } }) =>
    Effect.sync(() => {
      // A worktree lacks what the project has not committed, so only its own changes count.
      const changed = brokenPins(loop.contract.pinned, folderOf(loop)).filter(
        (path) => !loop.worktree || comparison.changes.some((change) => change.path === path),
      )
      if (changed.length === 0) return {}
      const text = messages(loop.contract.lang).refusal.config(someOf(changed))
      return { refusals: [{ subjects: inFiles(changed), text, flags: ["--reload-config"] }] }
    }),
}
