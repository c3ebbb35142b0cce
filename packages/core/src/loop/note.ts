import * as Effect from "effect/Effect"
import { LIMITS } from "../domain/contract.ts"
import { LoopError } from "../domain/errors.ts"
import type { Event } from "../domain/events.ts"
import { byteLength } from "../domain/text.ts"
import { Redaction } from "../services/Redaction.ts"
import { emptyNote, noteTooLong } from "../words/errors/steer.ts"

/** What a person tells the agent, by `steer` or `--note`. */
export const noteEvent = Effect.fnUntraced(function* (
  note: string,
): Effect.fn.Return<Extract<Event, { type: "steered" }>, LoopError, Redaction> {
  const { mask } = yield* Redaction
  const text = typeof note === "string" ? mask(note).trim() : ""
  if (text === "") return yield* new LoopError(emptyNote())
  if (byteLength(text) <= LIMITS.noteBytes) return { type: "steered", text }
  return yield* new LoopError(noteTooLong())
})
