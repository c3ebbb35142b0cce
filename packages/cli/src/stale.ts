/** For the commands that load no template, config or plugin: another process writes the pages that they find stale. */
import { isStale } from "@hermes-loop/core/operations/status.ts"
import type { PlanView } from "@hermes-loop/core/plugin/plan-view.ts"
import type { LoopView } from "@hermes-loop/core/plugin/view.ts"
import * as Effect from "effect/Effect"

/** What was asked for is shown all the same where no page can be written, as in an agent's sandbox. */
export const refreshIfStale = (root: string, view: LoopView | PlanView): Effect.Effect<void> =>
  Effect.ignore(
    Effect.tryPromise(async () => {
      if (!isStale(view)) return
      const argv = [`${root}/packages/cli/bin/hermes-loop.js`, "refresh", `--project-dir=${view.project}`, view.id]
      await Bun.spawn(argv, { stdio: ["ignore", "ignore", "ignore"] }).exited
    }),
  )
