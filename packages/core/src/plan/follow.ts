import * as Effect from "effect/Effect"
import type { Look } from "../loop/follow.ts"
import { Storage } from "../services/Storage.ts"
import { lockOf, type Plan } from "./state/plan.ts"

/** A plan is followed until its driver lets go, which is after the report is written. */
export const lookAtPlan: Look<Plan> = Effect.fnUntraced(function* (known) {
  const { plans, isHeld } = yield* Storage
  // The lock is asked first, since a driver that has let go has also stored its last event.
  const isUnheld = !isHeld(lockOf(known))
  const plan = yield* plans.refresh(known)
  // A later plan from the same file holds the same lock.
  const [latest] = yield* plans.ids({ source: plan.source })
  return { state: plan, isLast: isUnheld || (!plan.drivenAt && latest !== plan.id) }
})
