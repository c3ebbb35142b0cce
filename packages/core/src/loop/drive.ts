/** `run`: an agent call and `advance`, repeated until the loop has an ending. */

import * as Effect from "effect/Effect"
import type { Driver } from "../domain/contract.ts"
import { capReached } from "../domain/decide.ts"
import { refusal } from "../domain/findings/finding.ts"
import type { Reading } from "../domain/goal-file/reconcile.ts"
import { folderOf, type Loop, maxIterOf } from "../domain/loop.ts"
import { withExam } from "../gate/goal/examiners.ts"
import { advance } from "../iteration/advance.ts"
import { keepingTime } from "../iteration/keep-time.ts"
import { followBase } from "../iteration/moved-base.ts"
import { changeState, finish } from "../iteration/record.ts"
import { tellOfChangesBetween } from "../iteration/remarks.ts"
import { takeTurn } from "../iteration/turn.ts"
import type { Agent } from "../plugin/agent.ts"
import { Registry } from "../plugin/Registry.ts"
import { Git } from "../services/Git.ts"
import { GoalFile } from "../services/GoalFile.ts"
import type { Services, Steps } from "../services/program.ts"
import { Redaction } from "../services/Redaction.ts"
import { Shell } from "../services/Shell.ts"
import { Toolchain } from "../services/Toolchain.ts"
import { enterBranch, takeUpGoalFile } from "./hold.ts"
import { warnOfSecrets } from "./start.ts"
import { cutShort, unlessStopped, userStop } from "./stop.ts"

const iterate = Effect.fnUntraced(function* (loop: Loop, driver: Driver, agent: Agent): Steps<Loop, Services> {
  const git = yield* Git
  const registry = yield* Registry
  if (loop.stopRequested) return yield* finish(loop, userStop(loop))
  const cap = capReached(loop, Date.now())
  if (cap) return yield* finish(loop, cap)
  yield* registry.emit(loop, {
    type: "iteration-started",
    n: loop.iterations.length + 1,
    maxIter: maxIterOf(loop),
  })
  if (driver.rollback) yield* git.markTurn(loop)
  const taken = yield* takeTurn(loop, driver, agent)
  if ("ending" in taken) return yield* cutShort(taken.loop, taken.ending)
  return yield* advance(taken.loop, taken.turn, yield* readGoalFile(taken.loop))
})

/** If GOAL.md has grown past its limits, the agent's edits to it are put back, and the loop goes on. */
const readGoalFile = (loop: Loop): Effect.Effect<Reading, never, GoalFile | Registry> =>
  Effect.flatMap(GoalFile, (goalFile) => goalFile.read(loop)).pipe(
    Effect.catch(({ message }) =>
      Effect.succeed({
        conditions: loop.conditions,
        putBack: [refusal("goal-file-unreadable", { why: message })],
      }),
    ),
  )

/** Call it with the folder held. If it is interrupted, the loop can be resumed. */
export const drive = Effect.fnUntraced(function* (
  held: Loop,
  driver: Driver,
  agent: Agent,
  isNew = false,
): Steps<Loop, Services> {
  const goalFile = yield* GoalFile
  if (held.ending) return held
  const git = yield* Git
  const { mark } = yield* Shell
  const { mask, watchBelow } = yield* Redaction
  const { kindOf } = yield* Toolchain
  yield* enterBranch(held)
  watchBelow(folderOf(held), (folder) => /\/\.(git|hermes)$/.test(folder) || kindOf(folder) !== undefined)
  yield* warnOfSecrets(held, [driver.agentCmd, driver.setup, driver.notify, ...driver.allow])
  const ready = yield* followBase(yield* takeUpGoalFile(held))
  if (!isNew) yield* tellOfChangesBetween(ready)
  yield* git.beginDriving(ready)
  let loop = yield* changeState(ready, [{ type: "driven", driver, mark }])

  const untilItEnds = Effect.gen(function* () {
    yield* Effect.forkChild(keepingTime(() => loop))
    yield* goalFile.write(loop)
    loop = yield* withExam(loop, { retry: true })
    while (!loop.ending) loop = yield* iterate(loop, driver, agent)
    return loop
  })
  return yield* unlessStopped(loop, untilItEnds).pipe(
    Effect.catch((error) =>
      cutShort(loop, { reason: "error", detail: mask(`${error.message}\n${error.remedy}`), flags: [] }).pipe(
        Effect.mapError(() => error),
      ),
    ),
    Effect.onInterrupt(() => Effect.ignore(changeState(loop, [{ type: "released" }]))),
    Effect.ensuring(git.release(loop)),
  )
})
