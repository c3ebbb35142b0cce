/** Stores a loop's time as it passes, so that a crash loses next to none of it. */
import * as Effect from "effect/Effect"
import type { Loop } from "../domain/loop.ts"
import { Storage } from "../services/Storage.ts"

/** A second at first, then a tenth of the time so far, up to a minute: a night adds some hundred events. */
const pause = (elapsed: number): number => Math.min(60_000, Math.max(1000, elapsed / 10))

/** Shows that the driver is still alive, for as long as it runs. Only such time counts after a crash. */
export const keepingTime = Effect.fnUntraced(function* (latest: () => Loop): Effect.fn.Return<void, never, Storage> {
  const storage = yield* Storage
  const stamp = Effect.gen(function* () {
    const loop = yield* storage.refresh(latest())
    if (loop.driving) yield* storage.append(loop, [{ type: "spent", tokens: null, costUsd: null }])
  })
  for (let elapsed = 0; ; elapsed += pause(elapsed)) {
    yield* Effect.sleep(pause(elapsed))
    yield* Effect.ignore(stamp)
  }
})
