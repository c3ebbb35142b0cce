import { UsageError } from "@hermes-loop/core/operations/errors.ts"
import { type Found, find, findLoop, isPlan, langOf, wholeIdOf } from "@hermes-loop/core/operations/find.ts"
import { driverSettingsIn } from "@hermes-loop/core/operations/requests.ts"
import { prepareRun } from "@hermes-loop/core/operations/run.ts"
import * as Effect from "effect/Effect"
import type { Call, Command } from "../command.ts"
import { drive } from "../driving/drive.ts"
import { goOnWithPlan } from "../driving/go-on-with-plan.ts"
import { modeFor } from "../driving/mode.ts"
import { workbench } from "../layers.ts"
import { type InProject, inItsLanguage, inProject } from "../project.ts"
import { changesFor, newLoopRequest } from "../request.ts"
import { nothingToRun, shortIdAsGoal } from "../words/errors/driving.ts"

const WHOLE_ID = /^(loop-\S*|plan-\d{8}-\d{6}-\w{6})$/

/** Every other command takes a short ID, so someone who types one here does not mean it as a goal. */
function* refuseShortId(text: string): InProject<void> {
  const id = yield* wholeIdOf(text)
  if (id === undefined) return
  return yield* new UsageError(shortIdAsGoal(text, id))
}

function* runNew(call: Call, goal: string | undefined): InProject<number> {
  if (goal !== undefined && /^[\da-f]{6}$/.test(goal)) yield* refuseShortId(goal)
  const { request, extensions, settings } = yield* newLoopRequest(call, goal)
  const { worktree, from, goalFile } = settings
  // The config's `setup` is for those of its loops that have a worktree.
  const driver = driverSettingsIn({ ...settings, setup: worktree ? settings.setup : call.flags.setup })
  const bench = yield* workbench({ extensions, lang: request.lang, mode: modeFor(call.flags) })
  return yield* drive(call, bench, prepareRun({ ...request, goalFile, worktree, from }, driver), { isNew: true })
}

/** With no ID, only an unfinished loop can be meant. */
function* unfinishedLoop(): InProject<Found> {
  const loop = yield* Effect.orElseSucceed(findLoop(undefined), () => undefined)
  return loop && !loop.ending ? loop : yield* new UsageError(nothingToRun())
}

export const run: Command = inProject(function* (call) {
  const { flags } = call
  const [operand] = call.operands
  const hasGoal = (flags.goal ?? flags.goalFile) !== undefined || (operand !== undefined && !WHOLE_ID.test(operand))
  if (hasGoal) return yield* runNew(call, operand)

  const found = yield* inItsLanguage(find(operand ?? (yield* unfinishedLoop())))
  if (isPlan(found)) return yield* goOnWithPlan(call, found)
  const { changes, extensions } = yield* changesFor(call, found, true)
  const bench = yield* workbench({ extensions, lang: changes.lang ?? langOf(found), mode: modeFor(flags) })
  return yield* drive(call, bench, prepareRun(found, changes))
})
