import { stop as stopLoop } from "@hermes-loop/core/operations/stop.ts"
import { planMeant } from "@hermes-loop/core/plan/find.ts"
import * as Effect from "effect/Effect"
import type { Command } from "../command.ts"
import { extensionsOf, withoutExtensions, workbench } from "../layers.ts"
import * as forPlans from "../plan/act.ts"
import { findLoop, inProject } from "../project.ts"
import { printDecision } from "../terminal/decision.ts"

export const stop: Command = inProject(function* (call) {
  const {
    operands: [id],
    flags,
    root,
  } = call
  const plan = yield* planMeant(id)
  if (plan) return yield* forPlans.stop(call, plan)
  const loop = yield* findLoop(id)
  // A plugin that no longer loads must not keep a loop from being stopped.
  const extensions = yield* Effect.orElseSucceed(extensionsOf(root, loop), () =>
    withoutExtensions(loop.contract.pinned),
  )
  const bench = yield* workbench({ extensions, lang: loop.contract.lang, mode: "progress" })
  const decision = yield* bench.provide(stopLoop(loop, { afterIteration: flags.afterIteration }))
  bench.screen.clear()
  printDecision(decision, flags.json)
  return 0
})
