/** Keeps the reports on the disk as true as the live page, for the loops and plans that it shows. */
import { isStale } from "@hermes-loop/core/operations/status.ts"
import type { Live } from "@hermes-loop/core/plugin/live.ts"
import type { PlanView } from "@hermes-loop/core/plugin/plan-view.ts"
import type { LoopView } from "@hermes-loop/core/plugin/view.ts"
import * as Effect from "effect/Effect"
import * as FiberMap from "effect/FiberMap"
import type * as Scope from "effect/Scope"
import * as Semaphore from "effect/Semaphore"
import { refreshIfStale } from "../stale.ts"

/** An operation that has just changed a loop gets this long to write its pages itself. */
const PATIENCE = "1 second"

const viewsIn = (live: Live): readonly (LoopView | PlanView)[] => {
  if (live.kind === "project") return [...live.plans, ...live.waiting, ...live.recent]
  return [live.kind === "plan" ? live.plan : live.loop]
}

/** Gives a function that returns at once. The pages are written beside it, one loop at a time. */
export const pageRefresher = Effect.fnUntraced(function* (
  root: string,
): Effect.fn.Return<(live: Live) => Effect.Effect<void>, never, Scope.Scope> {
  const underWay = yield* FiberMap.make<string>()
  const turn = yield* Semaphore.make(1)
  // A stopped loop's view is the same object until the loop changes, so a page that cannot be written is not tried without end.
  const tried = new WeakSet<object>()
  const refresh = Effect.fnUntraced(function* (view: LoopView | PlanView) {
    tried.add(view)
    yield* Effect.sleep(PATIENCE)
    yield* turn.withPermit(refreshIfStale(root, view))
  })
  return (live) =>
    Effect.forEach(
      viewsIn(live).filter((view) => view.state !== "running" && !tried.has(view) && isStale(view)),
      (view) => FiberMap.run(underWay, view.id, refresh(view), { onlyIfMissing: true }),
      { discard: true },
    )
})
