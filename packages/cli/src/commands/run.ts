import { UsageError } from "@hermes-loop/core/domain/errors.ts"
import { driverSettingsIn } from "@hermes-loop/core/loop/ready.ts"
import { prepareRun } from "@hermes-loop/core/operations/run.ts"
import { Storage } from "@hermes-loop/core/services/Storage.ts"
import * as Effect from "effect/Effect"
import type { Call, Command } from "../command.ts"
import { modeFor } from "../driving/detach.ts"
import { drive } from "../driving/drive.ts"
import { workbench } from "../layers.ts"
import { findLoop, type InProject, inProject } from "../project.ts"
import { changesFor, newLoopRequest } from "../request.ts"

const NOTHING_TO_RUN = new UsageError({
  message: "A goal or a loop's ID is needed.",
  remedy: 'Call it as: run "the goal", or run ID.',
  ko: { message: "목표나 루프의 ID가 필요합니다.", remedy: '이렇게 부르세요: run "목표" 또는 run ID' },
})

/** Every other command takes a short ID, so someone who types one here does not mean it as a goal. */
function* refuseShortId(text: string): InProject<void> {
  const loops = /^[\da-f]{6}$/.test(text) ? yield* (yield* Storage).list({ idPart: `-${text}` }) : []
  const id = loops.find((loop) => loop.id.endsWith(text))?.id
  if (id === undefined) return
  return yield* new UsageError({
    message: `"${text}" is the short ID of a loop, and run would take it for a goal.`,
    remedy: `For that loop: hermes-loop run ${id}. For a new one with this goal: --goal ${text}.`,
    ko: {
      message: `"${text}"은(는) 루프의 짧은 ID인데, run은 이것을 목표로 받아들입니다.`,
      remedy: `그 루프라면: hermes-loop run ${id}. 이것이 새 목표라면: --goal ${text}`,
    },
  })
}

function* runNew(call: Call, goal: string | undefined): InProject<number> {
  if (goal !== undefined) yield* refuseShortId(goal)
  const { request, extensions, settings } = yield* newLoopRequest(call, goal)
  const { worktree, from, goalFile } = settings
  // The config's `setup` is for those of its loops that have a worktree.
  const driver = driverSettingsIn({ ...settings, setup: worktree ? settings.setup : call.flags.setup })
  const bench = yield* workbench({ extensions, lang: request.lang, mode: modeFor(call.flags) })
  return yield* drive(call, bench, prepareRun({ ...request, goalFile, worktree, from }, driver), { isNew: true })
}

export const run: Command = inProject(function* (call) {
  const [[operand], { goal, goalFile }] = [call.operands, call.flags]
  if (
    goal !== undefined ||
    goalFile !== undefined ||
    (operand !== undefined && !/^(loop-\S*|plan-\d{8}-\d{6}-\w{6})$/.test(operand))
  )
    return yield* runNew(call, operand)
  const loop = yield* operand === undefined
    ? Effect.mapError(findLoop(operand), () => NOTHING_TO_RUN)
    : findLoop(operand)
  if (operand === undefined && loop.ending) return yield* NOTHING_TO_RUN
  const { changes, extensions } = yield* changesFor(call, loop, true)
  const bench = yield* workbench({ extensions, lang: changes.lang ?? loop.contract.lang, mode: modeFor(call.flags) })
  return yield* drive(call, bench, prepareRun(loop, changes))
})
