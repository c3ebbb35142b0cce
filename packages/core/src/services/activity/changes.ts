/** Lets a follower sleep until something is written to the store. */
import { type FSWatcher, watch } from "node:fs"
import { dirname, join } from "node:path"
import * as Effect from "effect/Effect"
import * as Latch from "effect/Latch"
import type * as Scope from "effect/Scope"
import { Storage } from "../Storage.ts"

/** A burst of writes is one change. */
const SHORTEST_WAIT_MS = 50

/**
 * Returns when the store, a branch, or the log or activity of one of these loops may have changed. A lock that is let go and a
 * driver that dies write nothing, so it also returns by itself: soon after a change, and then ever more seldom, up to `longestMs`.
 */
export type NextChange = (ids: readonly string[], longestMs: number) => Effect.Effect<void>

export const watchStore: Effect.Effect<NextChange, never, Storage | Scope.Scope> = Effect.gen(function* () {
  const storage = yield* Storage
  const changed = yield* Latch.make()
  const watchers = new Map<string, FSWatcher>()
  const branchFolders = ["refs/heads", "refs/heads/loop"].map((name) => join(dirname(storage.site.store), name))
  let waitMs = SHORTEST_WAIT_MS

  const watchOnly = (folders: readonly string[]): void => {
    for (const [folder, watcher] of watchers) {
      if (folders.includes(folder)) continue
      watcher.close()
      watchers.delete(folder)
    }
    for (const folder of folders.filter((one) => !watchers.has(one))) {
      try {
        watchers.set(
          folder,
          watch(folder, () => changed.openUnsafe()).on("error", () => watchers.delete(folder)),
        )
        waitMs = SHORTEST_WAIT_MS
      } catch {
        // The folder is not there yet, or the system is out of watches. The timeout stands in.
      }
    }
  }
  yield* Effect.addFinalizer(() => Effect.sync(() => watchOnly([])))

  return Effect.fnUntraced(function* (ids, longestMs) {
    watchOnly([storage.site.store, ...branchFolders, ...ids.map(storage.folder)])
    yield* Effect.timeoutOption(changed.await, Math.min(waitMs, longestMs))
    yield* Effect.sleep(SHORTEST_WAIT_MS)
    waitMs = changed.closeUnsafe() ? SHORTEST_WAIT_MS : Math.min(2 * waitMs, longestMs)
  })
})
