/** Tells a watcher of edits in the working folder, so that git need not be asked while nothing happens. */
import { type Dirent, existsSync, type FSWatcher, readdirSync, statSync, watch } from "node:fs"
import { dirname, join } from "node:path"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { GitSteps, Repo } from "../git/repo.ts"
import { fields } from "../git/run.ts"

/** The person's editor draws on the same watches. Only on Linux is one cheap. */
const MOST_WATCHED = process.platform === "linux" ? 20_000 : 500
/** Git does not say what a new folder holds, and that may be an ignored `node_modules`. */
const MOST_IN_A_NEW_FOLDER = 200

/** Run before each look: it watches the folders that have come since. False if some edits may go untold. */
export type RenewWatches = Effect.Effect<boolean>

const orElse = <A>(read: () => A, otherwise: A): A => {
  try {
    return read()
  } catch {
    // The agent has removed it meanwhile.
    return otherwise
  }
}

const withSubfolders = (top: string): string[] => {
  const folders = [top]
  for (const folder of folders) {
    if (folders.length >= MOST_IN_A_NEW_FOLDER) break
    const entries = orElse<Dirent[]>(() => readdirSync(folder, { withFileTypes: true }), [])
    for (const entry of entries) if (entry.isDirectory()) folders.push(join(folder, entry.name))
  }
  return folders.slice(0, MOST_IN_A_NEW_FOLDER)
}

/** Every folder that is not ignored, even an empty one. */
const foldersOf = Effect.fnUntraced(function* (repo: Repo): GitSteps<Set<string>> {
  const listed = yield* repo.runPrivate(["ls-files", "-z", "--cached", "--others", "--directory", "--exclude-standard"])
  const folders = new Set([join(repo.dir)])
  for (const path of fields(listed)) {
    const full = join(repo.dir, path)
    for (let above = dirname(full); !folders.has(above); above = dirname(above)) folders.add(above)
    if (path.endsWith("/")) for (const folder of withSubfolders(full.slice(0, -1))) folders.add(folder)
  }
  return folders
})

export const watchEdits = Effect.fnUntraced(function* (
  repo: Repo,
  onEdit: () => void,
): Effect.fn.Return<RenewWatches, never, Scope.Scope> {
  const watchers = new Map<string, FSWatcher>()
  let haveFoldersChanged = true
  let isAllWatched = false

  const drop = (folder: string): boolean => {
    watchers.get(folder)?.close()
    return watchers.delete(folder)
  }
  yield* Effect.addFinalizer(() => Effect.sync(() => [...watchers.keys()].forEach(drop)))

  const hear = (folder: string, event: string, name: string | null): void => {
    const path = join(folder, name ?? "")
    // A folder that is removed and made again needs a new watch.
    if (event === "rename" && (drop(path) || orElse(() => statSync(path).isDirectory(), false)))
      haveFoldersChanged = true
    onEdit()
  }

  const add = (folder: string): void => {
    try {
      const watcher = watch(folder, (event, name) => hear(folder, event, name))
      watcher.on("error", () => hear(folder, "rename", null))
      watchers.set(folder, watcher)
      // A folder may have come into this one before it was watched.
      haveFoldersChanged = true
    } catch {
      if (existsSync(folder)) isAllWatched = false
    }
  }

  const renew = Effect.gen(function* () {
    haveFoldersChanged = false
    const folders = yield* foldersOf(repo)
    isAllWatched = folders.size <= MOST_WATCHED
    for (const folder of watchers.keys()) if (!isAllWatched || !folders.has(folder)) drop(folder)
    for (const folder of folders) if (isAllWatched && !watchers.has(folder)) add(folder)
    if (haveFoldersChanged) onEdit()
    return isAllWatched
  }).pipe(
    Effect.orElseSucceed(() => {
      haveFoldersChanged = true
      return false
    }),
  )
  return Effect.suspend(() => (haveFoldersChanged ? renew : Effect.succeed(isAllWatched)))
})
