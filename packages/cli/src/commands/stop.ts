import { find, isPlan } from "@hermes-loop/core/operations/find.ts"
import { stopPlan } from "@hermes-loop/core/operations/plan.ts"
import { stop as stopLoop } from "@hermes-loop/core/operations/stop.ts"
import type { Command } from "../command.ts"
import { workbenchFor } from "../layers.ts"
import { inItsLanguage, inProject } from "../project.ts"
import { printDecision } from "../terminal/decision.ts"
import { printPlanDecision } from "../terminal/plan.ts"

export const stop: Command = inProject(function* ({ operands: [id], flags: { afterIteration, json }, root }) {
  const found = yield* inItsLanguage(find(id))
  // A plugin that no longer loads must not keep anything from being stopped.
  const { provide, screen } = yield* workbenchFor(root, found, isPlan(found) ? "quiet" : "progress", {
    evenIfBroken: true,
  })
  if (isPlan(found)) {
    printPlanDecision(yield* provide(stopPlan(found, { afterIteration })), json)
    return 0
  }
  const decision = yield* provide(stopLoop(found, { afterIteration }))
  screen.clear()
  printDecision(decision, json)
  return 0
})
