/** A plan's report. It is written again whenever the state of the plan, or of one of its tasks, changes. */
import * as Context from "effect/Context"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Latch from "effect/Latch"
import type { Showing } from "../iteration/record.ts"
import type { PlanView, TaskView } from "../plugin/plan-view.ts"
import { Registry } from "../plugin/Registry.ts"
import { GoalFile } from "../services/GoalFile.ts"
import type { Steps } from "../services/program.ts"
import { Reporting } from "../services/Reporting.ts"
import { fileNameOf, formatNamed, rendered } from "../services/reporting/render.ts"
import { Storage } from "../services/Storage.ts"
import { describePlan } from "./describe.ts"
import type { PlanEvent } from "./state/events.ts"
import { lockOf, type Plan } from "./state/plan.ts"

const withReview = Effect.fnUntraced(function* (task: TaskView): Steps<TaskView, Reporting | Storage> {
  if (!task.loop?.finishReason) return task
  const storage = yield* Storage
  const reporting = yield* Reporting
  const review = yield* reporting.review(yield* storage.load(task.loop.id))
  return { ...task, loop: { ...task.loop, review } }
})

/** With what each task's own report flags. That takes every task's diff, so it waits until the plan has stopped. */
export const gatherPlan = Effect.fnUntraced(function* (plan: Plan): Steps<PlanView, Showing> {
  const view = yield* describePlan(plan)
  if (view.state === "running" || view.state === "waiting" || view.discarded) return view
  return { ...view, tasks: yield* Effect.forEach(view.tasks, withReview) }
})

export const renderPlan = Effect.fnUntraced(function* (
  view: PlanView,
  format: string,
): Steps<{ readonly name: string; readonly text: string }, Registry> {
  const registry = yield* Registry
  const able = registry.reports.filter((report) => report.renderPlan)
  const report = yield* formatNamed(able, format)
  return { name: fileNameOf(able, report), text: yield* rendered(format, () => report.renderPlan?.(view)) }
})

/** Gives its path. The state is stored by now, and nothing may undo it, so a page that fails is only a warning. */
export const writePlanPage = Effect.fnUntraced(function* (plan: Plan): Steps<string | null, Showing> {
  const goalFile = yield* GoalFile
  const registry = yield* Registry
  return yield* gatherPlan(plan).pipe(
    Effect.flatMap((view) => renderPlan(view, "html")),
    Effect.flatMap(({ name, text }) => goalFile.writeBeside(plan, name, text)),
    Effect.catch(({ message, remedy }) => Effect.as(registry.tell(plan, "warning", `${message} ${remedy}`), null)),
  )
})

/** In a plan's driver, it is open while the page is behind. */
const IsBehind = Context.Reference<Latch.Latch | undefined>("hermes-loop/IsBehind", { defaultValue: () => undefined })

/** A page costs as much as its plan is long, so a driver rests this many times as long as a write took. */
const REST = 50

/** Runs a plan's tasks, and writes its page beside them. Changes that come close together share one write. */
export const withPageFollowing = Effect.fnUntraced(function* <A, E, R>(
  { id }: Plan,
  tasks: Effect.Effect<A, E, R>,
): Effect.fn.Return<A, E, R | Showing> {
  const storage = yield* Storage
  const isBehind = yield* Latch.make()
  const catchUp = Effect.gen(function* () {
    yield* isBehind.await
    yield* isBehind.close
    const [took] = yield* Effect.timed(Effect.ignore(Effect.flatMap(storage.plans.load(id), writePlanPage)))
    yield* Effect.sleep(Duration.times(took, REST))
  })
  return yield* Effect.raceFirst(Effect.provideService(tasks, IsBehind, isBehind), Effect.forever(catchUp))
})

/** After a task has changed. A command that holds the plan to change many tasks writes the page once, at its end. */
export const followTask = Effect.fnUntraced(function* (plan: Plan): Steps<void, Showing> {
  const storage = yield* Storage
  const isBehind = yield* IsBehind
  if (isBehind) yield* isBehind.open
  else if (plan.drivenAt !== null || !storage.isHeld(lockOf(plan))) yield* writePlanPage(plan)
})

export const changePlanState = Effect.fnUntraced(function* (known: Plan, event: PlanEvent): Steps<Plan, Showing> {
  const storage = yield* Storage
  const plan = yield* storage.plans.append(known, [event])
  yield* writePlanPage(plan)
  return plan
})
