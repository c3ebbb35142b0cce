/** `status` and `wait` on a plan. They look through the store, so they work whichever process drives it. */
import * as Effect from "effect/Effect"
import { LoopError } from "../domain/errors.ts"
import type { PlanView } from "../plugin/plan-view.ts"
import { Storage } from "../services/Storage.ts"
import { describePlan, type Looking, planDecision } from "./describe.ts"
import { findPlan, type PlanRef } from "./find.ts"
import type { OnTask, PlanDecision } from "./results.ts"
import { lockOf } from "./state/plan.ts"

const POLL = "250 millis"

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
  const storage = yield* Storage
  const told = new Set<string>()
  for (let plan = yield* findPlan(ref), seen = 0; ; yield* Effect.sleep(POLL)) {
    // The lock is asked first, since a driver that has let go has also stored its last event.
    const isHeld = storage.isHeld(lockOf(plan))
    plan = yield* storage.plans.refresh(plan)
    // A later plan from the same file holds the same lock.
    const isOver = !isHeld || (!plan.drivenAt && (yield* storage.plans.ids({ source: plan.source }))[0] !== plan.id)
    if (!isOver && plan.seq === seen) continue
    seen = plan.seq
    const decision = yield* planDecision(plan)
    for (const task of decision.tasks) {
      const { loop } = task
      // A task that stopped in an earlier run may have another turn in this one.
      const isFinal = loop?.finishReason && (isOver || plan.passed.includes(loop.id))
      if (isFinal && told.size < told.add(loop.id).size) onTask(task)
    }
    if (!isOver) continue
    if (decision.finishReason) return decision
    return yield* new LoopError({
      message: `${plan.id} was interrupted, and nothing drives it now.`,
      remedy: `Go on with: ${decision.resumeCommand}`,
      ko: {
        message: `${plan.id} 계획은 중단되었고 지금 실행 중이 아닙니다.`,
        remedy: `이어 가려면: ${decision.resumeCommand}`,
      },
    })
  }
})
