/** One iteration, the same for `step` and `run`: claim → checkpoint → evidence → decide → events → views. */
import * as Effect from "effect/Effect"
import { decide } from "../domain/decide.ts"
import type { Event } from "../domain/events.ts"
import type { Reading } from "../domain/goal-file/reconcile.ts"
import { type Loop, preview } from "../domain/loop.ts"
import type { Program } from "../services/program.ts"
import { Storage } from "../services/Storage.ts"
import { assess } from "./assess.ts"
import type { Turn } from "./outcome.ts"
import { record } from "./record.ts"

export const advance = Effect.fnUntraced(function* (known: Loop, turn: Turn, reading: Reading): Program<Loop> {
  const { iteration, conditions } = yield* assess(known, turn, reading)
  const loop = yield* (yield* Storage).refresh(known)
  const now = new Date()
  const seconds = (now.getTime() - turn.startedAt) / 1000
  const heard = turn.heard ?? loop.notes.length
  const events: Event[] = [
    ...(Bun.deepEquals(conditions, loop.conditions) ? [] : [{ type: "conditions-changed", conditions } as const]),
    { type: "iterated", iteration: { ...iteration, at: now.toISOString(), seconds, heard } },
  ]
  return yield* record(loop, events, decide(preview(loop, events, now.toISOString()), now.getTime()))
})
