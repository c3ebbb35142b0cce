/** Waiting for the store's locks. A loop's lock is its working folder, and a plan's is its source. */
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Failure } from "../domain/errors.ts"
import { Storage } from "../services/Storage.ts"

const POLL_MS = 50

/** Long enough to tell a driver from a passing `status`, or from a driver that has just stored its last event. */
const ATTEMPTS_AGAINST_A_DRIVER = 10

/** Holds a lock for the scope. It queues behind a short holder, and `refuseDriver` fails if the holder is a driver. */
export const acquire = Effect.fnUntraced(function* (
  lock: string,
  refuseDriver: Effect.Effect<void, Failure, Storage>,
): Effect.fn.Return<void, Failure, Storage | Scope.Scope> {
  const storage = yield* Storage
  for (let attempt = 1; !(yield* storage.tryHold(lock)); attempt++) {
    if (attempt >= ATTEMPTS_AGAINST_A_DRIVER) yield* refuseDriver
    yield* Effect.sleep(POLL_MS)
  }
})

/** Returns once nobody holds the lock, or when `patienceMs` have passed. */
export const untilReleased = Effect.fnUntraced(function* (
  lock: string,
  patienceMs = Number.POSITIVE_INFINITY,
): Effect.fn.Return<void, never, Storage> {
  const storage = yield* Storage
  for (let waited = 0; waited < patienceMs && storage.isHeld(lock); waited += POLL_MS) yield* Effect.sleep(POLL_MS)
})
