import { UsageError } from "@hermes-loop/core/domain/errors.ts"
import { step as endIteration } from "@hermes-loop/core/operations/step.ts"
import type { Command } from "../command.ts"
import { workbenchFor } from "../layers.ts"
import { findLoop, inProject } from "../project.ts"
import { bindToCaller } from "../skill/hook/binding.ts"
import { printDecision } from "../terminal/decision.ts"

export const step: Command = inProject(function* ({ operands: [id], flags, root }) {
  const { action, verdict, signal, testChanges } = flags
  if (action === undefined || verdict === undefined) {
    const missing = action === undefined ? "--action" : "--verdict"
    const call = 'step ID --action "…" --verdict continue|goal-met|blocked'
    return yield* new UsageError({
      message: `step needs ${missing}.`,
      remedy: `Call it as: ${call}`,
      ko: { message: `step에는 ${missing}이(가) 필요합니다.`, remedy: `이렇게 부르세요: ${call}` },
    })
  }
  const loop = yield* findLoop(id)
  const { provide, screen } = yield* workbenchFor(root, loop, "quiet")
  const decision = yield* provide(endIteration(loop, { action, verdict, signal, testChanges }))
  yield* bindToCaller(loop.id)
  screen.clear()
  printDecision(decision, flags.json)
  return 0
})
