/** `status` and `wait` on a plan. They look through the store, so they work whichever process drives it. */

import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { LoopError } from "../domain/errors.ts"
import { commandLine } from "../domain/text.ts"
import { follow, type Sighting } from "../loop/follow.ts"
import { describePlan, type Looking, planDecision } from "../plan/describe.ts"
import { findPlan, type PlanRef } from "../plan/find.ts"
import { lookAtPlan } from "../plan/follow.ts"
import type { OnTask, PlanDecision } from "../plan/results.ts"
import type { Plan } from "../plan/state/plan.ts"
import type { PlanView } from "../plugin/plan-view.ts"
import { Storage } from "../services/Storage.ts"
import { interrupted } from "../words/errors/wait.ts"

export const planStatus = Effect.fnUntraced(function* (ref?: PlanRef): Looking<PlanView> {
  return yield* describePlan(yield* findPlan(ref))
})

/** The plans that were not discarded, newest first. */
export const listPlans = Effect.fnUntraced(function* (latest?: number): Looking<PlanView[]> {
  const { plans } = yield* Storage
  const loaded = yield* Effect.forEach((yield* plans.ids()).slice(0, latest), plans.load)
  return yield* Effect.forEach(
    loaded.filter(({ discarded }) => !discarded),
    describePlan,
  )
})

/** Follows a plan to its stop. It fails if the driver dies. */
export const waitForPlan = Effect.fnUntraced(function* (
  ref?: PlanRef,
  onTask: OnTask = () => {},
): Looking<PlanDecision> {
  const plan = yield* findPlan(ref)
  const told = new Set<string>()
  const tellEndedTasks = Effect.fnUntraced(function* ({ state, isLast }: Sighting<Plan>): Looking<void> {
    for (const task of (yield* describePlan(state)).tasks) {
      if (!task.loop?.finishReason || told.has(task.loop.id)) continue
      // A task that stopped in an earlier run may have another turn in this one.
      if (!isLast && !state.passed.includes(task.loop.id)) continue
      told.add(task.loop.id)
      onTask(task)
    }
  })

  let latest: Plan | undefined
  yield* Stream.runForEach(follow(plan, lookAtPlan), (seen) => {
    const isNews = seen.isLast || seen.state.seq !== latest?.seq
    latest = seen.state
    return isNews ? tellEndedTasks(seen) : Effect.void
  })
  const decision = yield* planDecision(latest ?? plan)
  if (decision.finishReason) return decision
  return yield* new LoopError(interrupted(plan.id, decision.resumeCommand ?? commandLine("resume", plan.id)))
})
