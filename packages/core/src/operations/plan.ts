/** `plan`, and what the other commands do with a plan's ID. */

import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { decodeInput } from "../domain/decode.ts"
import { type Failure, LoopError } from "../domain/errors.ts"
import { type ApproveOptions, ReportOptions, StopOptions } from "../domain/requests.ts"
import { awaitsApproval } from "../domain/result.ts"
import type { Recording, Showing } from "../iteration/record.ts"
import { refuseHeadlessAgent } from "../loop/headless.ts"
import { untilReleased } from "../loop/lock.ts"
import { describePlan, loopsOf, planDecision } from "../plan/describe.ts"
import { drivePlan } from "../plan/drive.ts"
import { findPlan, type PlanRef, planFrom } from "../plan/find.ts"
import { finishPlan, stoppedOnRequest } from "../plan/finish.ts"
import { catchUp, holdPlan, type Opened, openPlan, withStored } from "../plan/open.ts"
import { gatherPlan, renderPlan, writePlanPage } from "../plan/page.ts"
import { previewOf } from "../plan/preview.ts"
import type { OnTask, PlanDecision, PlanSplit } from "../plan/results.ts"
import { readSource, type Source, sourceAt } from "../plan/source.ts"
import { lockOf, type Plan } from "../plan/state/plan.ts"
import { PlanOptions } from "../plan/state/request.ts"
import { loopOf } from "../plan/state/standing.ts"
import type { Registry } from "../plugin/Registry.ts"
import { GoalFile } from "../services/GoalFile.ts"
import type { Services, Steps } from "../services/program.ts"
import type { Redaction } from "../services/Redaction.ts"
import { Storage } from "../services/Storage.ts"
import type { Workspace } from "../services/Workspace.ts"
import { noTaskPending } from "../words/errors/approve.ts"
import { approveLoop, refuseOtherChanges } from "./approve.ts"
import { refreshPages } from "./refresh.ts"
import { writeTo } from "./report.ts"
import type { Written } from "./results.ts"
import { stop } from "./stop.ts"

export type { PlanOptions, Source }
export { openPlan }

/** The latest plan that was read from `path`. Its plugins may be needed to read the file again. */
export const latestPlanAt = (path: string): Effect.Effect<Plan | undefined, Failure, Storage> =>
  Effect.flatMap(sourceAt(path), planFrom)

/** How the source reads, and the plan that it goes on with. */
export const lookUp = (
  path: string,
): Effect.Effect<{ source: Source; stored: Plan | undefined }, Failure, Redaction | Registry | Storage> =>
  Effect.flatMap(readSource(path), withStored)

/** `--dry-run`. It stores and starts nothing. A task that an earlier run has finished is done. */
export const splitOf = Effect.fnUntraced(function* (
  path: string,
  options: typeof PlanOptions.Encoded = {},
): Steps<PlanSplit, Redaction | Registry | Storage> {
  const given = yield* decodeInput(PlanOptions, options)
  const { source, stored } = yield* lookUp(path)
  return yield* previewOf(source, given, stored)
})

export const drivePlanToDecision = (opened: Opened, onTask: OnTask): Effect.Effect<PlanDecision, Failure, Services> =>
  Effect.flatMap(drivePlan(opened, onTask), planDecision)

/** Runs the open tasks of a file, or the goals in a folder. The same call again goes on from where it stopped. */
export const plan = (
  path: string,
  options: typeof PlanOptions.Encoded = {},
  onTask: OnTask = () => {},
): Effect.Effect<PlanDecision, Failure, Services> =>
  readSource(path).pipe(
    Effect.flatMap((source) => openPlan(source, options)),
    Effect.flatMap((opened) => drivePlanToDecision(opened, onTask)),
    Effect.scoped,
  )

/** Ends a plan and its agents, keeping the work. It returns once the plan has stopped. */
export const stopPlan = Effect.fnUntraced(function* (
  ref: PlanRef,
  options: typeof StopOptions.Encoded = {},
): Steps<PlanDecision, Recording | Scope.Scope> {
  const { afterIteration = false } = yield* decodeInput(StopOptions, options)
  const storage = yield* Storage
  const known = yield* findPlan(ref)
  yield* refuseHeadlessAgent()
  let plan = known.ending ? known : yield* storage.plans.append(known, [{ type: "stop-requested", afterIteration }])
  if (plan.stop && plan.drivenAt) yield* untilReleased(lockOf(plan))
  plan = yield* storage.plans.refresh(plan)
  if (plan.ending) return yield* planDecision(plan)

  // Its driver is dead, so nobody else will end it.
  yield* holdPlan(plan)
  const loops = yield* loopsOf(plan)
  plan = yield* catchUp(plan, loops)
  for (const loop of loops.values()) if (!loop.ending) yield* stop(loop)
  return yield* planDecision(yield* finishPlan(plan, stoppedOnRequest(plan)))
}, Effect.scoped)

/** Accepts the changes that its tasks stopped for. One whose work has changed since is refused, and those before it stand. */
export const approvePlan = Effect.fnUntraced(function* (
  ref: PlanRef,
  options: typeof ApproveOptions.Encoded = {},
): Steps<PlanDecision, Recording | Workspace | Scope.Scope> {
  yield* refuseHeadlessAgent({ evenIfStopped: true })
  const plan = yield* findPlan(ref)
  yield* refreshPages(plan)
  yield* holdPlan(plan)
  const loops = yield* loopsOf(plan)
  const { approval } = yield* describePlan(plan)
  yield* refuseOtherChanges(plan.id, approval, options)
  const pending = plan.tasks.flatMap((task) => loopOf(plan, loops, task) ?? []).filter(awaitsApproval)
  if (pending.length === 0 && !approval) return yield* new LoopError(noTaskPending(plan.id))
  yield* Effect.ensuring(Effect.forEach(pending, approveLoop), Effect.ignore(writePlanPage(plan)))
  return yield* planDecision(plan)
}, Effect.scoped)

/** Writes a plan's report again, as things stand now. */
export const reportPlan = Effect.fnUntraced(function* (
  ref?: PlanRef,
  options: typeof ReportOptions.Encoded = {},
): Steps<Written, Showing> {
  const { format = "html", output } = yield* decodeInput(ReportOptions, options)
  const plan = yield* findPlan(ref)
  yield* refreshPages(plan)
  const view = yield* gatherPlan(plan)
  const { name, text } = yield* renderPlan(view, format)
  const goalFile = yield* GoalFile
  const path = yield* output === undefined ? goalFile.writeBeside(view, name, text) : writeTo(output, text)
  return { id: view.id, format, path, text }
})
