/**
 * One iteration, the same for `step` and `run`. The agent has had its turn. Then:
 *
 * 1. assess: commit a checkpoint, run the checks on it, and put a claim of success to the gate.
 * 2. decide: from the loop with this iteration in it, go on or stop.
 * 3. record: store both together, and bring GOAL.md and the reports up to date.
 */

import * as Effect from "effect/Effect"
import { decide } from "../domain/decide.ts"
import type { Event } from "../domain/events.ts"
import type { Reading } from "../domain/goal-file/reconcile.ts"
import { type Loop, preview } from "../domain/loop.ts"
import type { Services, Steps } from "../services/program.ts"
import { Storage } from "../services/Storage.ts"
import { assess } from "./assess.ts"
import type { Turn } from "./outcome.ts"
import { record } from "./record.ts"

/** `reading` is what GOAL.md says after the turn. */
export const advance = Effect.fnUntraced(function* (known: Loop, turn: Turn, reading: Reading): Steps<Loop, Services> {
  const storage = yield* Storage
  const { iteration, conditions } = yield* assess(known, turn, reading)
  // A person may have sent a note or asked for a stop while the checks ran.
  const loop = yield* storage.refresh(known)
  const now = new Date()
  const at = now.toISOString()
  const seconds = (now.getTime() - turn.startedAt) / 1000
  const heard = turn.heard ?? loop.notes.length

  const events: Event[] = []
  if (!Bun.deepEquals(conditions, loop.conditions)) events.push({ type: "conditions-changed", conditions })
  events.push({ type: "iterated", iteration: { ...iteration, at, seconds, heard } })
  const ending = decide(preview(loop, events, at), now.getTime())
  return yield* record(loop, events, ending)
})
