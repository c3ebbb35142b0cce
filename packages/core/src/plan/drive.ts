/** Runs a plan's open tasks: those of a file one after another, and those of a folder side by side. */

import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { type Failure, inLanguage } from "../domain/errors.ts"
import type { Ending } from "../domain/events.ts"
import type { Loop } from "../domain/loop.ts"
import { sharingRuns } from "../iteration/last-run.ts"
import { decisionOf } from "../loop/decision.ts"
import { noteEvent } from "../loop/note.ts"
import { goOn } from "../loop/ready.ts"
import { Registry } from "../plugin/Registry.ts"
import type { Services, Steps } from "../services/program.ts"
import { Redaction } from "../services/Redaction.ts"
import { Storage } from "../services/Storage.ts"
import { planWords } from "../words/plan.ts"
import { isCheckpoint, tryWithoutAgent } from "./checkpoint.ts"
import { finishPlan, release, stoppedOnRequest } from "./finish.ts"
import type { Opened } from "./open.ts"
import { changePlanState, withPageFollowing, writePlanPage } from "./page.ts"
import { withoutNumber } from "./reading/task.ts"
import type { OnTask } from "./results.ts"
import { budgetEnding, type Caps, capsFor, type Working } from "./state/budget.ts"
import type { PlanEvent, PlanTask } from "./state/events.ts"
import type { Plan } from "./state/plan.ts"
import { endingOfTasks, hasPassed, heldUpBy, openTasks, placeOf } from "./state/standing.ts"
import { taskView } from "./state/view.ts"
import { loopToGoOn, readyTask, writeBriefing } from "./task.ts"

const POLL = "200 millis"

/** What the tasks of one call of `plan` share. */
interface Session extends Omit<Opened, "plan" | "given"> {
  plan: Plan
  given: Opened["given"]
  readonly jobs: number
  readonly onTask: OnTask
  queue: PlanTask[]
  readonly working: Map<PlanTask, Working>
  /** The first stop that is the plan's own. */
  ending: Ending | null
}

const record = Effect.fnUntraced(function* (session: Session, event: PlanEvent): Steps<void, Storage> {
  const storage = yield* Storage
  session.plan = yield* storage.plans.append(session.plan, [event])
})

const stopAskedFor = Effect.fnUntraced(function* (session: Session): Steps<Plan["stop"], Storage> {
  const storage = yield* Storage
  return (yield* storage.plans.refresh(session.plan)).stop
})

const untilStopped = Effect.fnUntraced(function* (session: Session): Steps<undefined, Storage> {
  while (!(yield* stopAskedFor(session))) yield* Effect.sleep(POLL)
})

/** Hands a stop of the plan on to a task's loop, whose own driver carries it out. It never returns. */
const handOnStops = Effect.fnUntraced(function* (session: Session, known: Loop): Steps<never, Storage> {
  const storage = yield* Storage
  let loop = known
  while (true) {
    const stop = yield* stopAskedFor(session)
    if (stop) {
      loop = yield* storage.refresh(loop)
      const isHandedOn = loop.stopRequested && loop.stopAfterIteration === stop.afterIteration
      if (loop.driving && !isHandedOn) loop = yield* storage.append(loop, [{ type: "stop-requested", ...stop }])
    }
    yield* Effect.sleep(POLL)
  }
})

/** Undefined if the plan was stopped before the task had a loop. */
const driveTask = Effect.fnUntraced(function* (
  session: Session,
  task: PlanTask,
  caps: Caps,
): Steps<Loop | undefined, Services | Scope.Scope> {
  const storage = yield* Storage
  const ready = yield* Effect.raceFirst(readyTask(session, task, caps), untilStopped(session))
  if (!ready) return undefined
  let { loop } = ready
  if (!session.loops.has(loop.id)) {
    yield* record(session, {
      type: "task-started",
      task: task.id,
      loop: loop.id,
      after: session.plan.passed.at(-1) ?? null,
    })
    if (session.given.note !== undefined) loop = yield* storage.append(loop, [yield* noteEvent(session.given.note)])
  }
  // In a file's plan, a note is for one task.
  if (session.plan.kind === "file") session.given = { ...session.given, note: undefined }
  session.loops.set(loop.id, loop)
  session.working.set(task, { caps, loop: loop.id })
  yield* writeBriefing(session, task, loop)
  if (isCheckpoint(session, task)) loop = yield* tryWithoutAgent(loop)
  return yield* Effect.raceFirst(goOn({ ...ready, loop }), handOnStops(session, loop))
}, Effect.scoped)

/** Takes the tasks that need a stopped one out of the queue. */
const holdUp = (session: Session, stopped: PlanTask): void => {
  const causes = heldUpBy(session.plan, [stopped])
  session.queue = session.queue.filter((task) => causes.get(task)?.length === 0)
}

/** A task that cannot start is the plan's error, though those that do not need it go on. */
const noteFailure = Effect.fnUntraced(function* (
  session: Session,
  task: PlanTask,
  error: Failure,
): Steps<undefined, Redaction | Registry> {
  const registry = yield* Registry
  const { mask } = yield* Redaction
  const { plan } = session
  const { message, remedy } = inLanguage(error, plan.lang)
  const said = planWords(plan.lang).taskStopped(placeOf(plan, task), withoutNumber(task.title), `${message}\n${remedy}`)
  session.ending ??= { reason: "error", detail: mask(said), flags: [] }
  holdUp(session, task)
  if (session.queue.length > 0 || plan.kind === "folder") yield* registry.tell(plan, "warning", said)
})

/** Takes the next task out of the queue, with its share of the budgets. Undefined if there is none, or no budget. */
const takeNextTask = (session: Session, now: number): { readonly task: PlanTask; readonly caps: Caps } | undefined => {
  const { queue, working, jobs } = session
  const [task] = queue
  if (!task) return undefined
  const overBudget = budgetEnding(session.plan, session.driver, session.loops, now)
  if (overBudget) {
    session.ending = overBudget
    return undefined
  }
  const earlier = loopToGoOn(session, task)
  const startingNow = Math.min(jobs - working.size, queue.length)
  const caps = capsFor({ ...session, now }, earlier, [...working.values()], startingNow)
  queue.shift()
  working.set(task, { caps, loop: earlier?.id })
  return { task, caps }
}

const tellOfTask = Effect.fnUntraced(function* (
  session: Session,
  task: PlanTask,
  loop: Loop | undefined,
): Steps<void, Redaction | Storage> {
  const { mask } = yield* Redaction
  session.onTask(taskView(session.plan, task, loop && { loop, view: yield* decisionOf(loop) }, mask))
})

/** Takes in how a task's loop ended, and says whether its worker goes on to another task. */
const afterLoop = Effect.fnUntraced(function* (
  session: Session,
  task: PlanTask,
  loop: Loop,
): Steps<boolean, Redaction | Storage> {
  session.loops.set(loop.id, loop)
  if (hasPassed(loop) && !session.plan.passed.includes(loop.id))
    yield* record(session, { type: "task-passed", loop: loop.id })
  if (loop.ending?.reason !== "budget") {
    yield* tellOfTask(session, task, loop)
    if (!hasPassed(loop)) holdUp(session, task)
    return true
  }

  const outOfTime = loop.ending.flags[0] === "--max-time" ? loop.ending : undefined
  const overBudget = budgetEnding(
    session.plan,
    session.driver,
    session.loops,
    yield* Clock.currentTimeMillis,
    outOfTime,
  )
  if (!overBudget) {
    // It has used up its share only. Whoever ends last takes it up with what the others have left.
    if (session.plan.kind === "file") session.queue.unshift(task)
    else session.queue.push(task)
    return session.working.size === 0
  }
  session.ending ??= overBudget
  yield* tellOfTask(session, task, loop)
  return false
})

/** Runs one task, and says whether its worker goes on to another. */
const runTask = Effect.fnUntraced(function* (session: Session, task: PlanTask, caps: Caps): Steps<boolean, Services> {
  const registry = yield* Registry
  const { plan } = session
  const heading = planWords(plan.lang).task(placeOf(plan, task), plan.tasks.length, withoutNumber(task.title))
  yield* registry.tell(plan, "info", heading)
  const loop = yield* Effect.catch(driveTask(session, task, caps), (error) => noteFailure(session, task, error))
  session.working.delete(task)
  if (loop) return yield* afterLoop(session, task, loop)
  // A task that a stop kept from starting has not failed.
  if (!(yield* stopAskedFor(session))) yield* tellOfTask(session, task, undefined)
  return true
})

const worker = Effect.fnUntraced(function* (session: Session): Steps<void, Services> {
  while (!(yield* stopAskedFor(session))) {
    const next = takeNextTask(session, yield* Clock.currentTimeMillis)
    if (!next || !(yield* runTask(session, next.task, next.caps))) return
  }
})

const endingOf = Effect.fnUntraced(function* (session: Session): Steps<Ending, Storage> {
  const { plan, loops } = session
  const wasCutShort = (yield* stopAskedFor(session)) && openTasks(plan, loops).length > 0
  if (wasCutShort) return stoppedOnRequest(plan)
  return session.ending ?? endingOfTasks(plan, loops) ?? stoppedOnRequest(plan)
})

/** If it is interrupted, the same call goes on from there. */
export const drivePlan = Effect.fnUntraced(function* (opened: Opened, onTask: OnTask): Steps<Plan, Services> {
  const queue = openTasks(opened.plan, opened.loops)
  const jobs = opened.settings.jobs ?? 1
  const session: Session = { ...opened, jobs, onTask, queue, working: new Map(), ending: null }
  const workers = Array.from({ length: Math.min(jobs, queue.length) }, () => sharingRuns(worker(session)))
  session.plan = yield* changePlanState(session.plan, { type: "driven" })
  yield* Effect.onError(withPageFollowing(session.plan, Effect.all(workers, { concurrency: "unbounded" })), () =>
    Effect.ignore(Effect.flatMap(release(session.plan), writePlanPage)),
  )
  const ending = yield* endingOf(session)
  return yield* finishPlan(yield* release(session.plan), ending, { notifies: workers.length > 0 })
})
