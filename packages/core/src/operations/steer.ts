import * as Effect from "effect/Effect"
import { type Failure, LoopError } from "../domain/errors.ts"
import { refuseHeadlessAgent } from "../loop/headless.ts"
import { noteEvent } from "../loop/note.ts"
import { findNamed, isPlan, type Ref } from "../plan/find.ts"
import type { Redaction } from "../services/Redaction.ts"
import { Storage } from "../services/Storage.ts"
import { noNextIteration, noTaskUnderWay } from "../words/errors/steer.ts"

/** Adds a note to the next iteration of a loop, or of each task that a plan has under way. */
export const steer = Effect.fnUntraced(function* (
  ref: Ref,
  text: string,
): Effect.fn.Return<{ readonly id: string; readonly note: string }, Failure, Redaction | Storage> {
  const found = yield* findNamed(ref)
  yield* refuseHeadlessAgent()
  if (!isPlan(found) && found.ending) return yield* new LoopError(noNextIteration(found.id, found.ending.reason))
  const storage = yield* Storage
  const loops = isPlan(found) ? yield* Effect.forEach(found.loops, storage.load) : [found]
  const unfinished = loops.filter(({ ending }) => !ending)
  if (unfinished.length === 0) return yield* new LoopError(noTaskUnderWay(found.id))
  const event = yield* noteEvent(text)
  for (const loop of unfinished) yield* storage.append(loop, [event])
  return { id: found.id, note: event.text }
})
