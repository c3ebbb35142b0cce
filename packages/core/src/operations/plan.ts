/** `plan`, and what the other commands do with a plan's ID. */
import { resolve } from "node:path"
import * as Effect from "effect/Effect"
import { decodeInput } from "../domain/decode.ts"
import { type Failure, fileError, LoopError } from "../domain/errors.ts"
import { ReportOptions, StopOptions } from "../domain/requests.ts"
import { extended } from "../domain/terms.ts"
import { refuseHeadlessAgent } from "../loop/headless.ts"
import { describePlan, type Looking, loopsOf, planDecision } from "../plan/describe.ts"
import { drivePlan } from "../plan/drive.ts"
import { findPlan, type PlanRef } from "../plan/find.ts"
import { finishPlan, renderPlan, stoppedOnRequest, writePlanReport } from "../plan/finish.ts"
import { catchUp, holdPlan, type Opened, openPlan, planToGoOn } from "../plan/open.ts"
import type { OnTask, PlanDecision, PlanSplit } from "../plan/results.ts"
import { readSource } from "../plan/source.ts"
import { blankPlan, lockOf } from "../plan/state/plan.ts"
import { PlanOptions } from "../plan/state/request.ts"
import { revise } from "../plan/state/revise.ts"
import { awaitsApproval, loopOf, openTasks } from "../plan/state/standing.ts"
import { GoalFile } from "../services/GoalFile.ts"
import type { Program, ScopedProgram, Services } from "../services/program.ts"
import { Redaction } from "../services/Redaction.ts"
import { Storage } from "../services/Storage.ts"
import { approveLoop } from "./approve.ts"
import type { Written } from "./results.ts"
import { stop } from "./stop.ts"

/** `--dry-run`. It stores and starts nothing. A task that an earlier run has finished is done. */
export const splitOf = Effect.fnUntraced(function* (
  path: string,
  options: typeof PlanOptions.Encoded = {},
): Looking<PlanSplit> {
  const { title, verify } = yield* decodeInput(PlanOptions, options)
  const [source, { mask }] = [yield* readSource(path), yield* Redaction]
  const stored = (yield* planToGoOn(source)) ?? blankPlan("", "")
  const tasks = revise(stored, source.tasks)
  const open = new Set(openTasks({ ...stored, tasks }, yield* loopsOf(stored)))
  return {
    title: title ?? source.title,
    verify: extended(source.verify, verify).map(mask),
    tasks: tasks.map((task) => ({
      title: task.title,
      conditions: task.conditions.map(({ text }) => mask(text)),
      done: !open.has(task),
    })),
  }
})

export const driveToDecision = (opened: Opened, onTask: OnTask): Effect.Effect<PlanDecision, Failure, Services> =>
  Effect.flatMap(drivePlan(opened, onTask), planDecision)

/** Runs the open tasks of a file, or the goals in a folder. The same call again goes on from where it stopped. */
export const plan = (
  path: string,
  options: typeof PlanOptions.Encoded = {},
  onTask: OnTask = () => {},
): Effect.Effect<PlanDecision, Failure, Services> =>
  Effect.scoped(Effect.flatMap(openPlan(path, options), (opened) => driveToDecision(opened, onTask)))

/** Ends a plan and its agents, keeping the work. It returns once the plan has stopped. */
export const stopPlan = Effect.fnUntraced(function* (
  ref: PlanRef,
  options: typeof StopOptions.Encoded = {},
): ScopedProgram<PlanDecision> {
  const { afterIteration = false } = yield* decodeInput(StopOptions, options)
  const [storage, known] = [yield* Storage, yield* findPlan(ref)]
  yield* refuseHeadlessAgent()
  let plan = known.ending ? known : yield* storage.plans.append(known, [{ type: "stop-requested", afterIteration }])
  while (plan.stop && plan.drivenAt && storage.isHeld(lockOf(plan))) yield* Effect.sleep(100)
  plan = yield* storage.plans.refresh(plan)
  if (plan.ending) return yield* planDecision(plan)

  // Its driver is dead, so nobody else will end it.
  yield* holdPlan(plan)
  const loops = yield* loopsOf(plan)
  plan = yield* catchUp(plan, loops)
  for (const loop of loops.values()) if (!loop.ending) yield* stop(loop)
  return yield* planDecision(yield* finishPlan(plan, stoppedOnRequest(plan), true))
}, Effect.scoped)

/** Accepts the changes that its tasks stopped for. One whose work has changed since is refused, and those before it stand. */
export const approvePlan = Effect.fnUntraced(function* (ref: PlanRef): ScopedProgram<PlanDecision> {
  yield* refuseHeadlessAgent({ evenIfStopped: true })
  const plan = yield* findPlan(ref)
  yield* holdPlan(plan)
  const loops = yield* loopsOf(plan)
  const pending = plan.tasks.flatMap((task) => loopOf(plan, loops, task) ?? []).filter(awaitsApproval)
  if (pending.length === 0 && !(yield* describePlan(plan)).approval)
    return yield* new LoopError({
      message: `No task of ${plan.id} is waiting for an approval.`,
      remedy: `\`hermes-loop status ${plan.id}\` says where it stands.`,
      ko: {
        message: `${plan.id} 계획에는 승인을 기다리는 작업이 없습니다.`,
        remedy: `지금 상태는 \`hermes-loop status ${plan.id}\`로 확인하세요.`,
      },
    })
  for (const loop of pending) yield* approveLoop(loop)
  yield* writePlanReport(yield* describePlan(plan))
  return yield* planDecision(plan)
}, Effect.scoped)

/** Writes a plan's report again, as things stand now. */
export const reportPlan = Effect.fnUntraced(function* (
  ref?: PlanRef,
  options: typeof ReportOptions.Encoded = {},
): Program<Written> {
  const { format = "html", output } = yield* decodeInput(ReportOptions, options)
  const view = yield* describePlan(yield* findPlan(ref))
  const { name, text } = yield* renderPlan(view, format)
  if (output === undefined)
    return { id: view.id, format, path: yield* (yield* GoalFile).writeBeside(view, name, text), text }
  const path = output === "-" ? null : resolve(output)
  if (path) yield* Effect.tryPromise({ try: () => Bun.write(path, text), catch: fileError })
  return { id: view.id, format, path, text }
})
