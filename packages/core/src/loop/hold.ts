/** One process at a time works in a folder. */

import * as Effect from "effect/Effect"
import { LoopError } from "../domain/errors.ts"
import { branchOf, folderOf, type Loop } from "../domain/loop.ts"
import { findObstacle, watchCredentials } from "../iteration/checkpoint.ts"
import { describePutBack } from "../iteration/outcome.ts"
import { orWarn, writeReports } from "../iteration/record.ts"
import { tellRemarks } from "../iteration/remarks.ts"
import { Registry } from "../plugin/Registry.ts"
import { Git } from "../services/Git.ts"
import { GoalFile } from "../services/GoalFile.ts"
import type { Program, ScopedProgram } from "../services/program.ts"
import { Shell } from "../services/Shell.ts"
import { Storage } from "../services/Storage.ts"
import { messages } from "../words/messages.ts"

/** Long enough to tell a driver from a passing `status`, or from a driver that has just stored its last event. */
const ATTEMPTS_AGAINST_A_DRIVER = 10

/** Holds the folder for the scope. It queues behind a `step`, and is refused while a driver runs there. */
export const hold = Effect.fnUntraced(function* (folder: string): ScopedProgram<void> {
  const storage = yield* Storage
  for (let attempt = 1; !(yield* storage.tryHold(folder)); attempt++) {
    const driver = (yield* storage.list({ unfinished: true })).find(
      (loop) => loop.folder === folder && loop.phase.driving,
    )
    if (driver && attempt >= ATTEMPTS_AGAINST_A_DRIVER) {
      return yield* new LoopError({
        message: `${driver.id} is running in ${folder}.`,
        remedy: `Wait for it, end it with \`hermes-loop stop ${driver.id}\`, or give a new loop its own folder with --worktree.`,
        ko: {
          message: `${driver.id} 루프가 ${folder}에서 실행 중입니다.`,
          remedy: `끝나기를 기다리거나, \`hermes-loop stop ${driver.id}\`로 멈추거나, 새 루프에 --worktree로 따로 폴더를 주세요.`,
        },
      })
    }
    yield* Effect.sleep(50)
  }
})

/** In a copy of the repository the driver only seems dead: it is the original's, and may well be at work. */
const endLeftovers = Effect.fnUntraced(function* (loop: Loop): Program<void> {
  if (!loop.driving || !loop.mark || (yield* (yield* Git).wasDrivenElsewhere(loop))) return
  yield* (yield* Shell).endMarked(loop.mark)
})

/** Holds the loop's folder, ends whatever a dead driver left running there, and gives the loop as it is now. */
export const take = Effect.fnUntraced(function* (known: Loop): ScopedProgram<Loop> {
  const storage = yield* Storage
  yield* hold(folderOf(known))
  const loop = yield* storage.refresh(known)
  if (!loop.driving || !loop.mark) return loop
  yield* endLeftovers(loop)
  return yield* storage.append(loop, [{ type: "crashed" }])
})

/** Makes the loop's branch if it is missing, and refuses to work on any other. */
export const enterBranch = Effect.fnUntraced(function* (loop: Loop): Program<void> {
  yield* tellRemarks(loop, [{ kind: "rolledBackLater", about: yield* (yield* Git).enter(loop) }])
  yield* watchCredentials(loop)
  const obstacle = yield* findObstacle(loop)
  if (typeof obstacle !== "object") return
  return yield* new LoopError({
    message: `${folderOf(loop)} is on ${obstacle.leftFor}, not on the loop's branch. Nothing was recorded.`,
    remedy: `Run \`git switch ${branchOf(loop)}\` there and repeat the command.`,
    ko: {
      message: `${folderOf(loop)}은(는) 루프의 브랜치가 아니라 ${obstacle.leftFor}에 있습니다. 아무것도 기록하지 않았습니다.`,
      remedy: `그곳에서 \`git switch ${branchOf(loop)}\`를 실행하고 명령을 다시 실행하세요.`,
    },
  })
})

/** Takes up the ticks and conditions that GOAL.md gained outside an iteration, before it is written again. */
export const takeUpGoalFile = Effect.fnUntraced(function* (loop: Loop): Program<Loop> {
  const reading = yield* orWarn(loop, (yield* GoalFile).read(loop))
  for (const edit of reading?.putBack ?? []) yield* (yield* Registry).tell(loop, "warning", describePutBack(loop, edit))
  if (!reading || Bun.deepEquals(reading.conditions, loop.conditions)) return loop
  return yield* (yield* Storage).append(loop, [{ type: "conditions-changed", conditions: reading.conditions }])
})

/** A folder has one unfinished loop at most. Call this with the folder held. */
export const endOthers = Effect.fnUntraced(function* (loop: Loop): Program<void> {
  const [storage, registry] = yield* Effect.all([Storage, Registry])
  for (const { id, folder } of yield* storage.list({ unfinished: true })) {
    if (id === loop.id || folder !== folderOf(loop)) continue
    const older = yield* storage.load(id)
    yield* endLeftovers(older)
    const ending = {
      reason: "user-stop",
      detail: messages(older.contract.lang).superseded(loop.id),
      flags: [],
    } as const
    yield* writeReports(yield* storage.append(older, [{ type: "finished", ending }]))
    yield* registry.tell(loop, "warning", messages(loop.contract.lang).endedOlder(id))
  }
})
