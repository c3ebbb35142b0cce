/** `stop`, `report` and `approve` on a plan. */

import { approvePlan, reportPlan, stopPlan } from "@hermes-loop/core/operations/plan.ts"
import type { Written } from "@hermes-loop/core/operations/results.ts"
import type { Plan } from "@hermes-loop/core/plan/state/plan.ts"
import { planStatus } from "@hermes-loop/core/plan/watch.ts"
import type { Call } from "../command.ts"
import type { InProject } from "../project.ts"
import { painterFor, print } from "../terminal/output.ts"
import { workbenchOf } from "./extensions.ts"
import { pendingLines, printDecision } from "./lines.ts"

export function* stop(call: Call, plan: Plan): InProject<number> {
  const { provide } = yield* workbenchOf(call, plan)
  printDecision(yield* provide(stopPlan(plan, { afterIteration: call.flags.afterIteration })), call.flags.json)
  return 0
}

export function* approve(call: Call, plan: Plan): InProject<number> {
  const [{ json }, { provide }] = [call.flags, yield* workbenchOf(call, plan)]
  const pending = pendingLines(yield* planStatus(plan), painterFor(1))
  if (!json && pending.length > 0) print(`${pending.join("\n")}\n`)
  printDecision(yield* provide(approvePlan(plan)), json)
  return 0
}

export function* report(call: Call, plan: Plan, format: string): InProject<Written> {
  const { provide } = yield* workbenchOf(call, plan)
  return yield* provide(reportPlan(plan, { format, output: call.flags.output }))
}
