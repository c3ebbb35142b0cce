/** Writes again the pages that no longer tell the truth. It does nothing where they do. */
import * as Effect from "effect/Effect"
import type { Loop } from "../domain/loop.ts"
import { type Showing, writeReports } from "../iteration/record.ts"
import { type Found, find, isPlan } from "../plan/find.ts"
import { describe } from "../services/describe.ts"
import type { Steps } from "../services/program.ts"
import { isStale } from "../services/reporting/stale.ts"
import { Storage } from "../services/Storage.ts"

/** No lock is held, so the loop may stop or be resumed meanwhile. Then these pages must not be the last. */
const writeLatest = Effect.fnUntraced(function* (loop: Loop): Steps<void, Showing> {
  const storage = yield* Storage
  yield* writeReports(loop)
  const now = yield* storage.refresh(loop)
  if (now.seq !== loop.seq && (loop.ending || now.ending)) yield* writeLatest(now)
})

/** True if they were stale. */
const refreshLoop = Effect.fnUntraced(function* (id: string): Steps<boolean, Showing> {
  const storage = yield* Storage
  const loop = yield* storage.load(id)
  const wereStale = isStale(yield* describe(loop))
  if (wereStale) yield* writeLatest(loop)
  return wereStale
})

const refreshPlan = Effect.fnUntraced(function* (id: string): Steps<void, Showing> {
  const { plans } = yield* Storage
  const wereStale = yield* Effect.forEach((yield* plans.load(id)).loops, refreshLoop)
  if (!wereStale.includes(true)) return
  const { writePlanPage } = yield* Effect.promise(() => import("../plan/page.ts"))
  yield* writePlanPage(yield* plans.load(id))
})

/** A plan's page shows all its tasks, so they are brought up to date together. It never fails the operation that looks. */
export const refreshPages = (found: Found): Effect.Effect<void, never, Showing> => {
  const planId = isPlan(found) ? found.id : found.contract.plan
  return Effect.ignore(planId ? refreshPlan(planId) : refreshLoop(found.id))
}

/** For an operation that only reads, and so has no means of its own to write a page. */
export const withFreshPages =
  <Args extends unknown[], A extends { readonly id: string }, E, R>(look: (...args: Args) => Effect.Effect<A, E, R>) =>
  (...args: Args): Effect.Effect<A, E, R | Showing> =>
    Effect.tap(look(...args), ({ id }) => Effect.ignore(Effect.flatMap(find(id), refreshPages)))
