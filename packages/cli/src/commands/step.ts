import { UsageError } from "@hermes-loop/core/operations/errors.ts"
import { findLoopOrTask } from "@hermes-loop/core/operations/find.ts"
import { step as endIteration } from "@hermes-loop/core/operations/step.ts"
import type { Command } from "../command.ts"
import { workbenchFor } from "../layers.ts"
import { inItsLanguage, inProject } from "../project.ts"
import { bindToCaller } from "../skill/hook/binding.ts"
import { printDecision } from "../terminal/decision.ts"
import { stepNeeds } from "../words/errors/arguments.ts"

export const step: Command = inProject(function* ({ operands: [id], flags, root }) {
  const { action, verdict, signal, testChanges, dispute } = flags
  if (action === undefined) return yield* new UsageError(stepNeeds("--action"))
  if (verdict === undefined) return yield* new UsageError(stepNeeds("--verdict"))
  const loop = yield* inItsLanguage(findLoopOrTask(id))
  const { provide, screen } = yield* workbenchFor(root, loop, "quiet")
  const decision = yield* provide(endIteration(loop, { action, verdict, signal, testChanges, dispute }))
  yield* bindToCaller(loop.id)
  screen.clear()
  printDecision(decision, flags.json)
  return 0
})
