/** `clean`: takes finished loops' worktrees and logs away. Branches, events and all that exists nowhere else stay. */
import * as Effect from "effect/Effect"
import * as FileSystem from "effect/FileSystem"
import { type Explained, fileError } from "../domain/errors.ts"
import { folderOf, type Loop } from "../domain/loop.ts"
import { messages } from "../domain/messages.ts"
import { findLoop, type LoopRef } from "../loop/find.ts"
import { removeWorktree } from "../loop/worktree.ts"
import { logFileOf } from "../services/describe.ts"
import type { Program, ScopedProgram } from "../services/program.ts"
import { Storage } from "../services/Storage.ts"
import type { Cleaned } from "./cleaned.ts"

const NOTHING: Cleaned = { removed: [], kept: [] }
const kept = (path: string, reason: string): Cleaned => ({ removed: [], kept: [{ path, reason }] })

const together = (all: readonly Cleaned[]): Cleaned => ({
  removed: all.flatMap(({ removed }) => removed),
  kept: [...new Map(all.flatMap(({ kept }) => kept).map((one) => [one.path, one])).values()],
})

const exists = (path: string): Effect.Effect<boolean, ReturnType<typeof fileError>, FileSystem.FileSystem> =>
  Effect.mapError(
    Effect.flatMap(FileSystem.FileSystem, (fs) => fs.exists(path)),
    fileError,
  )

const removeLog = Effect.fnUntraced(function* ({ id }: Loop): Program<Cleaned> {
  const log = logFileOf(yield* Storage, id)
  if (!(yield* exists(log))) return NOTHING
  yield* Effect.mapError((yield* FileSystem.FileSystem).remove(log), fileError)
  return { removed: [log], kept: [] }
})

/** The loops of a plan share a worktree. What it holds is the last one's. */
const cleanWorktree = Effect.fnUntraced(function* (loop: Loop, worktree: string): ScopedProgram<Cleaned> {
  const [storage, say] = [yield* Storage, messages(loop.contract.lang).kept]
  const users = (yield* storage.list()).filter(({ folder }) => folder === worktree)
  const unfinished = users.find(({ phase }) => !phase.finished)
  if (unfinished) return kept(worktree, say.unfinished(unfinished.id))
  if (!(yield* storage.tryHold(worktree))) return kept(worktree, say.inUse)
  yield* removeWorktree(yield* storage.load(users[0]?.id ?? loop.id), "refuse")
  return { removed: [worktree], kept: [] }
}, Effect.scoped)

const cleanLoop = Effect.fnUntraced(function* (loop: Loop): Program<Cleaned> {
  const { worktree, contract } = loop
  if (!loop.ending) return kept(folderOf(loop), messages(contract.lang).kept.unfinished(loop.id))
  const log = yield* removeLog(loop)
  if (!worktree || !(yield* exists(worktree))) return log
  const reasonOf = (error: Explained): string => ((contract.lang === "ko" && error.ko) || error).message
  return together([
    log,
    yield* Effect.catch(cleanWorktree(loop, worktree), (error) => Effect.succeed(kept(worktree, reasonOf(error)))),
  ])
})

/** With no loop named it cleans every finished one, and one that fails does not hold up the rest. */
export const clean = Effect.fnUntraced(function* (ref?: LoopRef): Program<Cleaned> {
  if (ref !== undefined) return yield* cleanLoop(yield* findLoop(ref))
  const storage = yield* Storage
  const finished = (yield* storage.list()).filter(({ phase }) => phase.finished)
  const results = yield* Effect.forEach(finished, ({ id }) =>
    Effect.catch(Effect.flatMap(storage.load(id), cleanLoop), ({ message }) =>
      Effect.succeed(kept(storage.folder(id), message)),
    ),
  )
  return together(results)
})
