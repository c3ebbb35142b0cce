/** Watches a loop through the store, so it works whichever process drives it. */
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import type { Failure } from "../domain/errors.ts"
import { folderOf, type Loop } from "../domain/loop.ts"
import { Storage } from "../services/Storage.ts"
import { findLoop, type LoopRef, settled } from "./find.ts"

const POLL = "100 millis"

export interface Sighting {
  readonly loop: Loop
  /** Its driver is gone, and it has no ending. */
  readonly abandoned: boolean
}

/** The store is read again after the lock, since a driver that stopped a moment ago has also let go. */
const look = Effect.fnUntraced(function* (known: Loop): Effect.fn.Return<Sighting, Failure, Storage> {
  const storage = yield* Storage
  const unheld = known.mark !== null && !storage.isHeld(folderOf(known))
  const loop = yield* settled(yield* storage.refresh(known))
  return { loop, abandoned: unheld && loop.mark === known.mark }
})

/** The loop now, and again every little while. The last sighting is of its stop, or of its driver's death. */
export const follow = (ref: LoopRef): Stream.Stream<Sighting, Failure, Storage> =>
  Stream.paginate({ ref, first: true }, ({ ref, first }) =>
    Effect.gen(function* () {
      if (!first) yield* Effect.sleep(POLL)
      const seen = yield* look(yield* findLoop(ref))
      const over = seen.abandoned || seen.loop.ending !== null
      return [[seen], over ? Option.none() : Option.some({ ref: seen.loop, first: false })] as const
    }),
  )
