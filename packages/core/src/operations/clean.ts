/** `clean`: takes finished loops' worktrees and logs away. Branches, events and all that exists nowhere else stay. */

import * as Effect from "effect/Effect"
import * as FileSystem from "effect/FileSystem"
import type * as Scope from "effect/Scope"
import { type Explained, fileError, inLanguage, type StorageError } from "../domain/errors.ts"
import { folderOf, type Loop } from "../domain/loop.ts"
import { awaitsApproval } from "../domain/result.ts"
import { type Showing, writePages } from "../iteration/record.ts"
import { makingOf, removeWorktree } from "../loop/worktree.ts"
import { findNamed, isPlan, type Ref } from "../plan/find.ts"
import type { Plan } from "../plan/state/plan.ts"
import type { Lang } from "../plugin/exec.ts"
import { activityFileOf } from "../services/activity/file.ts"
import { logFileOf } from "../services/describe.ts"
import { Git } from "../services/Git.ts"
import type { Steps } from "../services/program.ts"
import { Storage } from "../services/Storage.ts"
import { messages } from "../words/messages.ts"
import type { Cleaned } from "./results.ts"

const NOTHING: Cleaned = { removed: [], kept: [] }
const kept = (path: string, reason: string): Cleaned => ({ removed: [], kept: [{ path, reason }] })

const keptFor =
  (path: string, lang: Lang) =>
  (error: Explained): Effect.Effect<Cleaned> =>
    Effect.succeed(kept(path, inLanguage(error, lang).message))

const together = (all: readonly Cleaned[]): Cleaned => ({
  removed: all.flatMap(({ removed }) => removed),
  kept: [...new Map(all.flatMap(({ kept }) => kept).map((one) => [one.path, one])).values()],
})

const exists = (path: string): Effect.Effect<boolean, StorageError, FileSystem.FileSystem> =>
  Effect.mapError(
    Effect.flatMap(FileSystem.FileSystem, (fs) => fs.exists(path)),
    fileError,
  )

const removeLog = Effect.fnUntraced(function* (id: string): Steps<Cleaned, FileSystem.FileSystem | Storage> {
  const storage = yield* Storage
  const fs = yield* FileSystem.FileSystem
  const log = logFileOf(storage, id)
  yield* Effect.mapError(fs.remove(activityFileOf(storage, id), { force: true }), fileError)
  if (!(yield* exists(log))) return NOTHING
  yield* Effect.mapError(fs.remove(log), fileError)
  return { removed: [log], kept: [] }
})

/** The loops of a plan share a worktree. What it holds is the last one's. */
const cleanWorktree = Effect.fnUntraced(function* (
  worktree: string,
  loop: Loop,
  lang: Lang,
): Steps<Cleaned, Git | Storage | Scope.Scope> {
  const storage = yield* Storage
  const say = messages(lang).kept
  const users = (yield* storage.list()).filter(({ folder }) => folder === worktree)
  const unfinished = users.find(({ phase }) => !phase.finished)
  if (unfinished) return kept(worktree, say.unfinished(unfinished.id))
  if (!(yield* storage.tryHold(worktree))) return kept(worktree, say.inUse)
  const removal = yield* removeWorktree(yield* storage.load(users[0]?.id ?? loop.id), "refuse")
  if (!("loss" in removal)) return { removed: [worktree], kept: [] }
  return { removed: [], kept: [{ path: worktree, reason: say[removal.loss.reason], files: removal.loss.files }] }
}, Effect.scoped)

const cleanLoop = Effect.fnUntraced(function* (
  loop: Loop,
  lang: Lang,
): Steps<Cleaned, FileSystem.FileSystem | Git | Showing> {
  const git = yield* Git
  const { worktree } = loop
  if (!loop.ending) return kept(folderOf(loop), messages(lang).kept.unfinished(loop.id))
  const log = yield* removeLog(loop.id)
  if (!worktree) return log
  // A removal that was cut off has left the folder under another name.
  if (!(yield* exists(worktree))) return yield* Effect.as(git.worktrees.finishDeleting(loop), log)
  const cleaned = yield* Effect.catch(cleanWorktree(worktree, loop, lang), keptFor(worktree, lang))
  // The No on the page of a plan's task names the worktree.
  if (awaitsApproval(loop) && loop.contract.plan) yield* writePages(loop)
  return together([log, cleaned])
})

/** A `run --worktree` that was killed in its set-up has left a worktree, and no loop. */
const cleanFailedStart = Effect.fnUntraced(function* (id: string): Steps<Cleaned, Git | Storage | Scope.Scope> {
  const git = yield* Git
  const storage = yield* Storage
  if (!(yield* storage.tryHold(makingOf(id))) || (yield* storage.list({ idPart: id })).length > 0) return NOTHING
  const path = yield* git.worktrees.deleteUnborn(storage.site.project, id, storage.folder(id))
  return { removed: path ? [path] : [], kept: [] }
}, Effect.scoped)

const cleanPlan = Effect.fnUntraced(function* (
  plan: Plan,
  lang: Lang,
): Steps<Cleaned, FileSystem.FileSystem | Git | Showing> {
  if (!plan.ending) return kept(plan.project, messages(lang).kept.unfinished(plan.id))
  const storage = yield* Storage
  const loops = yield* Effect.forEach(plan.loops, storage.load)
  const cleaned = yield* Effect.forEach(loops, (loop) => cleanLoop(loop, lang))
  return together([...cleaned, yield* removeLog(plan.id)])
})

/** One that fails does not hold up the rest. */
const cleanAll = Effect.fnUntraced(function* (lang: Lang): Steps<Cleaned, FileSystem.FileSystem | Git | Showing> {
  const storage = yield* Storage
  const fs = yield* FileSystem.FileSystem
  const { store } = storage.site
  const loops = yield* storage.list()
  const stored = new Set(loops.map(({ id }) => id))
  const folders = (yield* exists(store)) ? yield* Effect.mapError(fs.readDirectory(store), fileError) : []

  const cleanFinished = (id: string) => Effect.flatMap(storage.load(id), (loop) => cleanLoop(loop, lang))
  const cleanPlanLog = (id: string) =>
    Effect.flatMap(storage.plans.load(id), ({ ending }) => (ending ? removeLog(id) : Effect.succeed(NOTHING)))
  const jobs = [
    ...loops.filter(({ phase }) => phase.finished).map(({ id }) => ({ id, job: cleanFinished(id) })),
    ...folders
      .filter((name) => name.startsWith("loop-") && !stored.has(name))
      .map((id) => ({ id, job: cleanFailedStart(id) })),
    ...(yield* storage.plans.ids()).map((id) => ({ id, job: cleanPlanLog(id) })),
  ]
  return together(yield* Effect.forEach(jobs, ({ id, job }) => Effect.catch(job, keptFor(storage.folder(id), lang))))
})

/** With no ID, it cleans all that has finished. */
export const cleanIn = Effect.fnUntraced(function* (
  lang: Lang,
  ref?: Ref,
): Steps<Cleaned, FileSystem.FileSystem | Git | Showing> {
  if (ref === undefined) return yield* cleanAll(lang)
  const found = yield* findNamed(ref)
  return yield* isPlan(found) ? cleanPlan(found, lang) : cleanLoop(found, lang)
})

/** Scripts compare the reasons, so theirs are English. */
export const clean = (ref?: Ref): ReturnType<typeof cleanIn> => cleanIn("en", ref)
