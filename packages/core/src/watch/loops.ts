/** Loops for a page that looks again many times a second: only what has changed is read again. */
import { dirname, join } from "node:path"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { Failure } from "../domain/errors.ts"
import type { Loop } from "../domain/loop.ts"
import type { LoopView } from "../plugin/view.ts"
import { describe } from "../services/describe.ts"
import type { Redaction } from "../services/Redaction.ts"
import { Storage } from "../services/Storage.ts"
import { stampOf } from "../services/small-file.ts"

export interface Seen {
  readonly loop: Loop
  readonly view: LoopView
}

/** For what no stamp shows, such as a worktree that was removed. */
const STOPPED_FOR_MS = 5 * 60_000
const MOST_KEPT = 300

/**
 * Of a stopped loop only the branch can change unannounced, and asking about that may start git. Git moves a ref by renaming a
 * file, which stamps its folder.
 */
const refsStamp = (gitFolder: string, { origin }: Loop): string =>
  ["refs/heads", "refs/heads/loop", dirname(`refs/heads/${origin.branch}`), "packed-refs", "reftable"]
    .map((name) => stampOf(join(gitFolder, name)))
    .join()

/** Stores the value, and drops the entries that were stored longest ago. */
export const keep = <A>(map: Map<string, A>, most: number, id: string, value: A): A => {
  map.delete(id)
  map.set(id, value)
  for (const oldest of map.keys().take(Math.max(0, map.size - most))) map.delete(oldest)
  return value
}

export const watchedLoops = (): ((id: string) => Effect.Effect<Seen, Failure, Redaction | Storage>) => {
  const loops = new Map<string, Seen & { readonly at: number; readonly stamp: string }>()
  return Effect.fnUntraced(function* (id: string) {
    const storage = yield* Storage
    const at = yield* Clock.currentTimeMillis
    const known = loops.get(id)
    const loop = yield* known ? storage.refresh(known.loop) : storage.load(id)
    const stamp = `${loop.seq} ${refsStamp(dirname(storage.site.store), loop)}`
    if (loop.ending && known?.stamp === stamp && at - known.at < STOPPED_FOR_MS) return known
    return keep(loops, MOST_KEPT, id, { loop, view: yield* describe(loop), at, stamp })
  })
}
