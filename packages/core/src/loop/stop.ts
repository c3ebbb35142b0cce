/** A stop is asked for in the store, and carried out by whoever holds the folder. */

import { existsSync } from "node:fs"
import * as Effect from "effect/Effect"
import type { Failure } from "../domain/errors.ts"
import type { Ending } from "../domain/events.ts"
import { branchOf, folderOf, type Loop } from "../domain/loop.ts"
import { finish, orWarn, type Recording } from "../iteration/record.ts"
import { Git } from "../services/Git.ts"
import type { Steps } from "../services/program.ts"
import { Storage } from "../services/Storage.ts"
import { messages } from "../words/messages.ts"
import { takeUpGoalFile } from "./hold.ts"

const POLL = "200 millis"

const saveWork = Effect.fnUntraced(function* (loop: Loop): Steps<Loop, Git | Storage> {
  const storage = yield* Storage
  const git = yield* Git
  yield* git.recover(loop)
  const content = yield* git.look(loop)
  if (content.tree === loop.tree || (loop.origin.git && content.head.branch !== branchOf(loop))) return loop
  // With no driver at work, it may as well be the person's.
  if (!loop.driving) yield* git.keepSaved(loop, content)
  yield* git.commit(loop, content, messages(loop.contract.lang).unfinishedWork)
  return yield* storage.append(loop, [{ type: "saved", tree: content.tree }])
})

/** Ends a loop in the middle of an iteration, keeping the half-done work. Call it with the folder held. */
export const cutShort = Effect.fnUntraced(function* (known: Loop, ending: Ending): Steps<Loop, Recording> {
  const storage = yield* Storage
  const loop = yield* storage.refresh(known)
  if (loop.ending) return loop
  const saved = existsSync(folderOf(loop)) ? yield* orWarn(loop, saveWork(loop)) : null
  return yield* finish(yield* takeUpGoalFile(saved ?? loop), ending)
})

export const userStop = (loop: Loop): Ending => ({
  reason: "user-stop",
  detail: messages(loop.contract.lang).stopped,
  flags: [],
})

const stopRequested = Effect.fnUntraced(function* (known: Loop): Steps<undefined, Storage> {
  const storage = yield* Storage
  while (!(yield* storage.wantsStop(known.id))) yield* Effect.sleep(POLL)
})

/** Runs `work`, unless a stop is asked for first. */
export const unlessStopped = <R>(
  loop: Loop,
  work: Effect.Effect<Loop, Failure, R>,
): Effect.Effect<Loop, Failure, R | Recording> =>
  Effect.flatMap(Effect.raceFirst(work, stopRequested(loop)), (done) =>
    done ? Effect.succeed(done) : cutShort(loop, userStop(loop)),
  )
