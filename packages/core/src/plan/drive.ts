/** Runs a plan's open tasks: those of a file one after another, and those of a folder side by side. */

import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { Failure } from "../domain/errors.ts"
import type { Ending } from "../domain/events.ts"
import type { Loop } from "../domain/loop.ts"
import { sharingRuns } from "../iteration/last-run.ts"
import { decisionOf } from "../loop/decision.ts"
import { noteEvent } from "../loop/note.ts"
import { goOn } from "../loop/ready.ts"
import { Registry } from "../plugin/Registry.ts"
import type { Program, ScopedProgram, Services } from "../services/program.ts"
import { Redaction } from "../services/Redaction.ts"
import { Storage } from "../services/Storage.ts"
import { planWords } from "../words/plan.ts"
import { finishPlan, release, stoppedOnRequest } from "./finish.ts"
import type { Opened } from "./open.ts"
import { withoutNumber } from "./reading/task.ts"
import type { OnTask } from "./results.ts"
import { budgetEnding, type Caps, capsFor, type Working } from "./state/budget.ts"
import type { PlanEvent, PlanTask } from "./state/events.ts"
import type { Plan } from "./state/plan.ts"
import { endingOfTasks, hasPassed, openTasks, placeOf } from "./state/standing.ts"
import { taskView } from "./state/view.ts"
import { brief, loopToGoOn, readyTask } from "./task.ts"

const POLL = "200 millis"

/** What the tasks of one call share. */
interface Run extends Omit<Opened, "plan" | "given"> {
  plan: Plan
  given: Opened["given"]
  readonly jobs: number
  readonly onTask: OnTask
  readonly queue: PlanTask[]
  readonly working: Map<PlanTask, Working>
  /** The first stop that is the plan's own. */
  ending: Ending | null
}

const record = Effect.fnUntraced(function* (run: Run, event: PlanEvent): Program<void> {
  run.plan = yield* (yield* Storage).plans.append(run.plan, [event])
})

const stopAskedFor = Effect.fnUntraced(function* (run: Run): Program<Plan["stop"]> {
  return (yield* (yield* Storage).plans.refresh(run.plan)).stop
})

const untilStopped = Effect.fnUntraced(function* (run: Run): Program<undefined> {
  while (!(yield* stopAskedFor(run))) yield* Effect.sleep(POLL)
})

/** Hands a stop of the plan on to a task's loop, whose own driver carries it out. It never returns. */
const handOnStops = Effect.fnUntraced(function* (run: Run, known: Loop): Program<never> {
  const storage = yield* Storage
  for (let loop = known; ; yield* Effect.sleep(POLL)) {
    const stop = yield* stopAskedFor(run)
    if (stop) loop = yield* storage.refresh(loop)
    const isNews = stop && !(loop.stopRequested && loop.stopAfterIteration === stop.afterIteration)
    if (isNews && loop.driving) loop = yield* storage.append(loop, [{ type: "stop-requested", ...stop }])
  }
})

/** Undefined if the plan was stopped before the task had a loop. */
const driveTask = Effect.fnUntraced(function* (run: Run, task: PlanTask, caps: Caps): ScopedProgram<Loop | undefined> {
  const ready = yield* Effect.raceFirst(readyTask(run, task, caps), untilStopped(run))
  if (!ready) return undefined
  let { loop } = ready
  if (!run.loops.has(loop.id)) {
    yield* record(run, { type: "task-started", task: task.id, loop: loop.id, after: run.plan.passed.at(-1) ?? null })
    if (run.given.note !== undefined) loop = yield* (yield* Storage).append(loop, [yield* noteEvent(run.given.note)])
  }
  // In a file's plan, a note is for one task.
  if (run.plan.kind === "file") run.given = { ...run.given, note: undefined }
  run.loops.set(loop.id, loop)
  run.working.set(task, { caps, loop: loop.id })
  yield* brief(run, task, loop)
  return yield* Effect.raceFirst(goOn({ ...ready, loop }), handOnStops(run, loop))
}, Effect.scoped)

/** A task that cannot start is the plan's error, though in a folder the other goals go on. */
const noteFailure = Effect.fnUntraced(function* (run: Run, task: PlanTask, error: Failure): Program<undefined> {
  const { plan } = run
  const { message, remedy } = (plan.lang === "ko" && error.ko) || error
  const said = planWords(plan.lang).taskStopped(placeOf(plan, task), withoutNumber(task.title), `${message}\n${remedy}`)
  run.ending ??= { reason: "error", detail: (yield* Redaction).mask(said), flags: [] }
  if (plan.kind === "folder") yield* (yield* Registry).tell(plan, "warning", said)
})

/** Takes the next task out of the queue, with its share of the budgets. Undefined if there is none, or no budget. */
const claimNext = (run: Run, now: number): { readonly task: PlanTask; readonly caps: Caps } | undefined => {
  const [task] = run.queue
  const spent = task && budgetEnding(run.plan, run.driver, run.loops, now)
  if (spent) run.ending = spent
  if (!task || spent) return undefined
  const [earlier, starting] = [loopToGoOn(run, task), Math.min(run.jobs - run.working.size, run.queue.length)]
  const caps = capsFor({ ...run, now }, earlier, [...run.working.values()], starting)
  run.queue.shift()
  run.working.set(task, { caps, loop: earlier?.id })
  return { task, caps }
}

/** Takes in how a task ended, and says whether its worker goes on to another. */
const settle = Effect.fnUntraced(function* (run: Run, task: PlanTask, loop: Loop | undefined): Program<boolean> {
  run.working.delete(task)
  if (loop) run.loops.set(loop.id, loop)
  if (loop && hasPassed(loop) && !run.plan.passed.includes(loop.id))
    yield* record(run, { type: "task-passed", loop: loop.id })
  const spent = loop?.ending?.reason === "budget" ? loop.ending : undefined
  const early = spent?.flags[0] === "--max-time" ? spent : undefined
  const over = spent && budgetEnding(run.plan, run.driver, run.loops, yield* Clock.currentTimeMillis, early)
  if (spent && !over) {
    // It has used up its share only. Whoever ends last takes it up with what the others have left.
    run.queue.push(task)
    return run.working.size === 0
  }
  if (over) run.ending ??= over
  if (loop || !(yield* stopAskedFor(run)))
    run.onTask(taskView(run.plan, task, loop && (yield* decisionOf(loop)), (yield* Redaction).mask))
  return !over && (run.plan.kind === "folder" || hasPassed(loop))
})

const work = Effect.fnUntraced(function* (run: Run): Program<void> {
  while (!(yield* stopAskedFor(run))) {
    const next = claimNext(run, yield* Clock.currentTimeMillis)
    if (!next) return
    const [{ task, caps }, { plan }] = [next, run]
    const heading = planWords(plan.lang).task(placeOf(plan, task), plan.tasks.length, withoutNumber(task.title))
    yield* (yield* Registry).tell(plan, "info", heading)
    const loop = yield* Effect.catch(driveTask(run, task, caps), (error) => noteFailure(run, task, error))
    if (!(yield* settle(run, task, loop))) return
  }
})

/** If it is interrupted, the same call goes on from there. */
export const drivePlan = (opened: Opened, onTask: OnTask): Effect.Effect<Plan, Failure, Services> => {
  const [queue, jobs] = [openTasks(opened.plan, opened.loops), opened.settings.jobs ?? 1]
  const run: Run = { ...opened, jobs, onTask, queue, working: new Map(), ending: null }
  const workers = Array.from({ length: Math.min(jobs, queue.length) }, () => sharingRuns(work(run)))
  return Effect.gen(function* () {
    yield* record(run, { type: "driven" })
    yield* Effect.onError(Effect.all(workers, { concurrency: "unbounded" }), () => Effect.ignore(release(run.plan)))
    const stopped = (yield* stopAskedFor(run)) && openTasks(run.plan, run.loops).length > 0
    const ending = (stopped ? null : (run.ending ?? endingOfTasks(run.plan, run.loops))) ?? stoppedOnRequest(run.plan)
    return yield* finishPlan(yield* release(run.plan), ending, workers.length > 0)
  })
}
