import * as Effect from "effect/Effect"
import { type Failure, LoopError } from "../domain/errors.ts"
import { Storage } from "../services/Storage.ts"
import { calledByAgent } from "../words/errors/loop.ts"

/** A headless agent cannot judge, steer or change a loop of the project that it works on, or start another. */
export const refuseHeadlessAgent = Effect.fnUntraced(function* ({
  evenIfStopped = false,
} = {}): Effect.fn.Return<void, Failure, Storage> {
  const storage = yield* Storage
  const idPart = process.env.HERMES_ITERATION === undefined ? undefined : process.env.HERMES_LOOP_ID
  if (!idPart || (yield* storage.list({ idPart, unfinished: !evenIfStopped })).length === 0) return
  return yield* new LoopError(calledByAgent(idPart))
})
