import * as Effect from "effect/Effect"
import { type Failure, LoopError } from "../domain/errors.ts"
import { findLoop, type LoopRef } from "../loop/find.ts"
import { refuseHeadlessAgent } from "../loop/headless.ts"
import { noteEvent } from "../loop/note.ts"
import type { Redaction } from "../services/Redaction.ts"
import { Storage } from "../services/Storage.ts"

/** Adds a note to the next iteration. */
export const steer = Effect.fnUntraced(function* (
  ref: LoopRef,
  text: string,
): Effect.fn.Return<{ readonly id: string; readonly note: string }, Failure, Redaction | Storage> {
  const loop = yield* findLoop(ref)
  yield* refuseHeadlessAgent()
  const reopen = `hermes-loop resume ${loop.id} --note "…"`
  if (loop.ending)
    return yield* new LoopError({
      message: `${loop.id} has stopped (${loop.ending.reason}), so it has no next iteration.`,
      remedy: `Reopen it with: ${reopen}`,
      ko: {
        message: `${loop.id} 루프는 멈춰서(${loop.ending.reason}) 다음 반복이 없습니다.`,
        remedy: `다시 열려면: ${reopen}`,
      },
    })
  const event = yield* noteEvent(text)
  yield* (yield* Storage).append(loop, [event])
  return { id: loop.id, note: event.text }
})
