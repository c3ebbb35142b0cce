/** `--detach`: what a front end needs in order to hand a loop or a plan to a background driver. */
import * as Effect from "effect/Effect"
import type { Failure } from "../domain/errors.ts"
import { loopsOf } from "../plan/describe.ts"
import { type Found, isPlan } from "../plan/find.ts"
import { logFileOf } from "../services/describe.ts"
import type { Redaction } from "../services/Redaction.ts"
import { Storage } from "../services/Storage.ts"

export const logFile = (id: string): Effect.Effect<string, never, Storage> =>
  Effect.map(Storage, (storage) => logFileOf(storage, id))

/**
 * How far a new driver has come since `known` was loaded. A plan is working only once an agent is, so that a check or a
 * setup which cannot start is heard of before the person leaves.
 */
export const driverProgress = Effect.fnUntraced(function* (
  known: Found,
): Effect.fn.Return<"starting" | "working" | "ended", Failure, Redaction | Storage> {
  const storage = yield* Storage
  if (!isPlan(known)) {
    const loop = yield* storage.refresh(known)
    return loop.ending || (loop.driving && loop.mark !== known.mark) ? "working" : "starting"
  }
  const plan = yield* storage.plans.refresh(known)
  // The new driver's first event is `read`, and until the one after it the ending is still the earlier run's.
  if (plan.ending && plan.seq > known.seq + 1) return "ended"
  const { drivenAt } = plan
  const loops = [...(yield* loopsOf(plan)).values()]
  return drivenAt && loops.some((loop) => loop.mark && loop.updatedAt >= drivenAt) ? "working" : "starting"
})
