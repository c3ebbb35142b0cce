import { UsageError } from "@hermes-loop/core/operations/errors.ts"
import { findLoopOrTask, reviewerOf } from "@hermes-loop/core/operations/find.ts"
import { step as endIteration } from "@hermes-loop/core/operations/step.ts"
import * as Effect from "effect/Effect"
import type { Command } from "../command.ts"
import { DETACHED } from "../driving/mode.ts"
import { workbenchFor } from "../layers.ts"
import { inItsLanguage, inProject } from "../project.ts"
import { bindToCaller } from "../skill/hook/binding.ts"
import { printDecision } from "../terminal/decision.ts"
import { stepNeeds } from "../words/errors/arguments.ts"

export const step: Command = inProject(function* ({ operands: [id], flags, root }) {
  const { action, verdict, signal, testChanges, dispute, title, summary } = flags
  if (action === undefined) return yield* new UsageError(stepNeeds("--action"))
  if (verdict === undefined) return yield* new UsageError(stepNeeds("--verdict"))
  const loop = yield* inItsLanguage(findLoopOrTask(id))
  if (reviewerOf(loop) && !DETACHED) {
    const { inBackground } = yield* Effect.promise(() => import("../driving/background-step.ts"))
    const code = yield* inBackground(loop, `${root}/packages/cli/bin/hermes-loop.js`, verdict === "goal-met")
    if (code !== undefined) return code
  }
  const { provide, screen } = yield* workbenchFor(root, loop, "quiet")
  const decision = yield* provide(endIteration(loop, { action, verdict, signal, testChanges, dispute, title, summary }))
  yield* bindToCaller(loop.id)
  screen.clear()
  printDecision(decision, flags.json)
  return 0
})
