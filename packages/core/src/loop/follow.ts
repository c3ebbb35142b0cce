/** Watches a loop or a plan through the store, so it works whichever process drives it. */
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import type { Failure } from "../domain/errors.ts"
import { folderOf, type Loop } from "../domain/loop.ts"
import { watchStore } from "../services/activity/changes.ts"
import { Storage } from "../services/Storage.ts"
import { settled } from "./find.ts"

/** A driver that has died is noticed within this time. */
const LONGEST_WAIT_MS = 1000

export interface Sighting<State> {
  readonly state: State
  /** It has stopped, or its driver has died, so no sighting comes after this one. */
  readonly isLast: boolean
}

export type Look<State> = (known: State) => Effect.Effect<Sighting<State>, Failure, Storage>

/** A plan has loops, whose logs are followed with its own. */
interface Followed {
  readonly id: string
  readonly loops?: readonly string[]
}

/** A sighting now, and another whenever something may have changed. */
export const follow = <State extends Followed>(
  first: State,
  look: Look<State>,
): Stream.Stream<Sighting<State>, Failure, Storage> =>
  Stream.unwrap(
    Effect.map(watchStore, (nextChange) => {
      const lookAgain = (state: State): ReturnType<Look<State>> =>
        Effect.andThen(nextChange([state.id, ...(state.loops ?? [])], LONGEST_WAIT_MS), look(state))
      return Stream.paginate(look(first), (looking) =>
        Effect.map(
          looking,
          (seen) => [[seen], seen.isLast ? Option.none() : Option.some(lookAgain(seen.state))] as const,
        ),
      )
    }),
  )

export const lookAtLoop: Look<Loop> = Effect.fnUntraced(function* (known) {
  const storage = yield* Storage
  // The lock is asked first, since a driver that has let go has also stored its last event.
  const isUnheld = known.mark !== null && !storage.isHeld(folderOf(known))
  const loop = yield* settled(yield* storage.refresh(known))
  const isAbandoned = isUnheld && loop.mark === known.mark
  return { state: loop, isLast: isAbandoned || loop.ending !== null }
})
