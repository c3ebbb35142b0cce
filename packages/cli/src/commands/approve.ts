import { approve as approveLoop } from "@hermes-loop/core/operations/approve.ts"
import type { Command } from "../command.ts"
import { workbenchFor } from "../layers.ts"
import { findLoop, inProject } from "../project.ts"
import { printDecision } from "../terminal/decision.ts"

export const approve: Command = inProject(function* ({ operands: [id], flags, root }) {
  const loop = yield* findLoop(id)
  const { provide, screen } = yield* workbenchFor(root, loop)
  const decision = yield* provide(approveLoop(loop))
  screen.clear()
  printDecision(decision, flags.json)
  return 0
})
