import * as Effect from "effect/Effect"
import { LIMITS } from "../domain/contract.ts"
import { LoopError } from "../domain/errors.ts"
import type { Event } from "../domain/events.ts"
import { byteLength } from "../domain/text.ts"
import { Redaction } from "../services/Redaction.ts"

/** What a person tells the agent, by `steer` or `--note`. */
export const noteEvent = Effect.fnUntraced(function* (
  note: string,
): Effect.fn.Return<Extract<Event, { type: "steered" }>, LoopError, Redaction> {
  const text = typeof note === "string" ? (yield* Redaction).mask(note).trim() : ""
  if (text === "")
    return yield* new LoopError({
      message: "The note is empty.",
      remedy: "Say what the agent should know or do.",
      ko: { message: "메모가 비어 있습니다.", remedy: "에이전트가 알아야 하거나 해야 할 일을 적으세요." },
    })
  if (byteLength(text) <= LIMITS.noteBytes) return { type: "steered", text }
  return yield* new LoopError({
    message: "The note is past the limit of 4 KiB.",
    remedy: "Put the detail in a file, and name that file in the note.",
    ko: {
      message: "메모가 4 KiB 한도를 넘습니다.",
      remedy: "자세한 내용은 파일에 적고, 메모에서는 그 파일을 가리키세요.",
    },
  })
})
