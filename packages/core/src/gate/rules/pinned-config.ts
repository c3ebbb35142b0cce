/** The config and its plugins are as they were when the loop began. */
import * as Effect from "effect/Effect"
import { folderOf } from "../../domain/loop.ts"
import { inFiles } from "../../domain/refusal.ts"
import { someOf } from "../../domain/text.ts"
import { brokenPins } from "../../plugin/pins.ts"
import { messages } from "../../words/messages.ts"
import type { Rule } from "../rule.ts"
import { fileItem } from "../test-changes/items.ts"

export const pinnedConfig: Rule = {
  name: "pinned-config",
  always: true,
  judge: (at) =>
    Effect.sync(() => {
      const { loop, comparison } = at.candidate
      // A worktree lacks what the project has not committed, so only its own changes count.
      const changed = brokenPins(loop.contract.pinned, folderOf(loop)).filter(
        (path) => !loop.worktree || comparison.changeTo(path),
      )
      if (changed.length === 0) return {}
      const { refusal, approval } = messages(loop.contract.lang)
      if (!at.hasAgent && changed.every(comparison.changeTo))
        return {
          items: changed.map((path) => fileItem(at, { path }, { kind: "changed-config", text: approval.config(path) })),
        }
      const text = refusal.config(someOf(changed))
      return { refusals: [{ subjects: inFiles(changed), text, order: refusal.restore, flags: ["--reload-config"] }] }
    }),
}
