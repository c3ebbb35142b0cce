/** One process at a time works in a folder. */

import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { type Failure, LoopError } from "../domain/errors.ts"
import { branchOf, folderOf, type Loop } from "../domain/loop.ts"
import { findObstacle, watchCredentials } from "../iteration/checkpoint.ts"
import { describePutBack } from "../iteration/outcome.ts"
import type { Showing } from "../iteration/record.ts"
import { changeState, orWarn } from "../iteration/record.ts"
import { tellRemarks } from "../iteration/remarks.ts"
import { Registry } from "../plugin/Registry.ts"
import { Git } from "../services/Git.ts"
import { GoalFile } from "../services/GoalFile.ts"
import type { Steps } from "../services/program.ts"
import type { Redaction } from "../services/Redaction.ts"
import { Shell } from "../services/Shell.ts"
import { Storage } from "../services/Storage.ts"
import { folderInUse, onOtherBranch } from "../words/errors/loop.ts"
import { messages } from "../words/messages.ts"
import { acquire } from "./lock.ts"

const refuseDriverIn = Effect.fnUntraced(function* (folder: string): Effect.fn.Return<void, Failure, Storage> {
  const storage = yield* Storage
  const unfinished = yield* storage.list({ unfinished: true })
  const driven = unfinished.find((loop) => loop.folder === folder && loop.phase.driving)
  if (driven) return yield* new LoopError(folderInUse(driven.id, folder))
})

/** Holds the folder for the scope. It queues behind a `step`, and is refused while a driver runs there. */
export const hold = (folder: string): Effect.Effect<void, Failure, Storage | Scope.Scope> =>
  acquire(folder, refuseDriverIn(folder))

/** In a copy of the repository the driver only seems dead: it is the original's, and may well be at work. */
const endLeftovers = Effect.fnUntraced(function* (loop: Loop): Steps<void, Git | Shell> {
  const shell = yield* Shell
  const git = yield* Git
  if (!loop.driving || !loop.mark || (yield* git.wasDrivenElsewhere(loop))) return
  yield* shell.endMarked(loop.mark)
})

/** Holds the loop's folder, ends whatever a dead driver left running there, and gives the loop as it is now. */
export const take = Effect.fnUntraced(function* (known: Loop): Steps<Loop, Git | Shell | Storage | Scope.Scope> {
  const storage = yield* Storage
  yield* hold(folderOf(known))
  const loop = yield* storage.refresh(known)
  if (!loop.driving || !loop.mark) return loop
  yield* endLeftovers(loop)
  return yield* storage.append(loop, [{ type: "crashed" }])
})

/** Makes the loop's branch if it is missing, and refuses to work on any other. */
export const enterBranch = Effect.fnUntraced(function* (loop: Loop): Steps<void, Git | Redaction | Registry> {
  const git = yield* Git
  yield* tellRemarks(loop, [{ kind: "rolledBackLater", about: yield* git.enter(loop) }])
  yield* watchCredentials(loop)
  const obstacle = yield* findObstacle(loop)
  if (typeof obstacle !== "object") return
  return yield* new LoopError(onOtherBranch(folderOf(loop), obstacle.leftFor, branchOf(loop)))
})

/** Takes up the ticks and conditions that GOAL.md gained outside an iteration, before it is written again. */
export const takeUpGoalFile = Effect.fnUntraced(function* (loop: Loop): Steps<Loop, GoalFile | Registry | Storage> {
  const storage = yield* Storage
  const registry = yield* Registry
  const goalFile = yield* GoalFile
  const reading = yield* orWarn(loop, goalFile.read(loop))
  for (const edit of reading?.putBack ?? []) yield* registry.tell(loop, "warning", describePutBack(loop, edit))
  if (!reading || Bun.deepEquals(reading.conditions, loop.conditions)) return loop
  return yield* storage.append(loop, [{ type: "conditions-changed", conditions: reading.conditions }])
})

/** A folder has one unfinished loop at most. Call this with the folder held. */
export const endOthers = Effect.fnUntraced(function* (loop: Loop): Steps<void, Git | Shell | Showing> {
  const storage = yield* Storage
  const registry = yield* Registry
  for (const { id, folder } of yield* storage.list({ unfinished: true })) {
    if (id === loop.id || folder !== folderOf(loop)) continue
    const older = yield* storage.load(id)
    yield* endLeftovers(older)
    const ending = {
      reason: "user-stop",
      detail: messages(older.contract.lang).superseded(loop.id),
      flags: [],
    } as const
    yield* changeState(older, [{ type: "finished", ending }])
    yield* registry.tell(loop, "warning", messages(loop.contract.lang).endedOlder(id))
  }
})
