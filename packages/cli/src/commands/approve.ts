import { approve as approveLoop } from "@hermes-loop/core/operations/approve.ts"
import { find, isPlan } from "@hermes-loop/core/operations/find.ts"
import { approvePlan } from "@hermes-loop/core/operations/plan.ts"
import { planStatus } from "@hermes-loop/core/operations/watch-plan.ts"
import type { Command } from "../command.ts"
import { workbenchFor } from "../layers.ts"
import { inItsLanguage, inProject } from "../project.ts"
import { printDecision } from "../terminal/decision.ts"
import { painterFor, print } from "../terminal/output.ts"
import { pendingLines, printPlanDecision } from "../terminal/plan.ts"

export const approve: Command = inProject(function* ({ operands: [id], flags: { json, digest }, root }) {
  const found = yield* inItsLanguage(find(id))
  const { provide, screen } = yield* workbenchFor(root, found, isPlan(found) ? "quiet" : "progress")
  if (isPlan(found)) {
    const pending = pendingLines(yield* planStatus(found), painterFor(1))
    if (!json && pending.length > 0) print(`${pending.join("\n")}\n`)
    printPlanDecision(yield* provide(approvePlan(found, { digest })), json)
    return 0
  }
  const decision = yield* provide(approveLoop(found, { digest }))
  screen.clear()
  printDecision(decision, json)
  return 0
})
