/** Checks may use a fixed port or one database, so those of a repository's loops take turns. */
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Storage } from "../Storage.ts"

const LOCK = "turn of the checks"
const POLL_MS = 50

/** Holds the turn for the scope. Where the store takes no lock, as in an agent's sandbox, the checks just run. */
export const takeTurn = Effect.fnUntraced(function* (
  storage: Storage["Service"],
): Effect.fn.Return<void, never, Scope.Scope> {
  // A check that itself runs checks is within its own turn.
  if (process.env.HERMES_RUN) return
  while (!(yield* Effect.orElseSucceed(storage.tryHold(LOCK), () => true))) yield* Effect.sleep(POLL_MS)
})
