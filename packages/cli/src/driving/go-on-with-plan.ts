import * as Effect from "effect/Effect"
import type * as PlanCommand from "../commands/plan.ts"

/** Most calls are about a loop, so what runs a plan is loaded only for one. */
export const goOnWithPlan: typeof PlanCommand.goOnWithPlan = function* (call, plan) {
  const command = yield* Effect.promise(() => import("../commands/plan.ts"))
  return yield* command.goOnWithPlan(call, plan)
}
