/** Loops for a page that looks again many times a second: only what has changed is read again. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { Failure } from "../domain/errors.ts"
import type { Loop } from "../domain/loop.ts"
import type { LoopView } from "../plugin/view.ts"
import { describe } from "../services/describe.ts"
import type { Redaction } from "../services/Redaction.ts"
import { Storage } from "../services/Storage.ts"

export interface Seen {
  readonly loop: Loop
  readonly view: LoopView
}

/** Of a stopped loop only the branch can change unannounced, and asking about that may start git. */
const STOPPED_FOR_MS = 5000
const MOST_KEPT = 300

/** Stores the value, and drops the entries that were stored longest ago. */
export const keep = <A>(map: Map<string, A>, most: number, id: string, value: A): A => {
  map.delete(id)
  map.set(id, value)
  for (const oldest of map.keys().take(Math.max(0, map.size - most))) map.delete(oldest)
  return value
}

export const watchedLoops = (): ((id: string) => Effect.Effect<Seen, Failure, Redaction | Storage>) => {
  const loops = new Map<string, Seen & { readonly at: number }>()
  return Effect.fnUntraced(function* (id: string) {
    const storage = yield* Storage
    const at = yield* Clock.currentTimeMillis
    const known = loops.get(id)
    const loop = yield* known ? storage.refresh(known.loop) : storage.load(id)
    if (loop.ending && known?.loop.seq === loop.seq && at - known.at < STOPPED_FOR_MS) return known
    return keep(loops, MOST_KEPT, id, { loop, view: yield* describe(loop), at })
  })
}
