import { approve as approveLoop } from "@hermes-loop/core/operations/approve.ts"
import { planMeant } from "@hermes-loop/core/plan/find.ts"
import * as Effect from "effect/Effect"
import type { Command } from "../command.ts"
import { workbenchFor } from "../layers.ts"
import { findLoop, inProject } from "../project.ts"
import { printDecision } from "../terminal/decision.ts"

export const approve: Command = inProject(function* (call) {
  const {
    operands: [id],
    flags,
    root,
  } = call
  const plan = yield* planMeant(id)
  if (plan) return yield* (yield* Effect.promise(() => import("../plan/act.ts"))).approve(call, plan)

  const loop = yield* findLoop(id)
  const { provide, screen } = yield* workbenchFor(root, loop)
  const decision = yield* provide(approveLoop(loop))
  screen.clear()
  printDecision(decision, flags.json)
  return 0
})
