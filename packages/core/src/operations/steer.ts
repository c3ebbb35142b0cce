import * as Effect from "effect/Effect"
import { LIMITS } from "../domain/contract.ts"
import { LoopError, type StorageError } from "../domain/errors.ts"
import type { Event } from "../domain/events.ts"
import type { Loop } from "../domain/loop.ts"
import { byteLength } from "../domain/text.ts"
import { Redaction } from "../services/Redaction.ts"
import { Storage } from "../services/Storage.ts"

export const noteEvent = Effect.fnUntraced(function* (note: string): Effect.fn.Return<Event, LoopError, Redaction> {
  const text = (yield* Redaction).mask(note).trim()
  if (text === "")
    return yield* new LoopError({ message: "The note is empty.", remedy: "Say what the agent should know or do." })
  if (byteLength(text) <= LIMITS.noteBytes) return { type: "steered", text }
  return yield* new LoopError({
    message: "The note is past the limit of 4 KiB.",
    remedy: "Put the detail in a file, and name that file in the note.",
  })
})

/** Adds a note to the next iteration. */
export const steer = Effect.fnUntraced(function* (
  loop: Loop,
  note: string,
): Effect.fn.Return<Loop, LoopError | StorageError, Redaction | Storage> {
  if (!loop.ending) return yield* (yield* Storage).append(loop, [yield* noteEvent(note)])
  return yield* new LoopError({
    message: `${loop.id} has stopped (${loop.ending.reason}), so it has no next iteration.`,
    remedy: `Reopen it with: hermes-loop resume ${loop.id} --note "…"`,
  })
})
