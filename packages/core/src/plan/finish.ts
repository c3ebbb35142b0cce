/** The end of a plan's run: its last events, its report and the notification. */

import { resolve } from "node:path"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { Ending } from "../domain/events.ts"
import { notify } from "../iteration/notify.ts"
import type { PlanView } from "../plugin/plan-view.ts"
import { Registry } from "../plugin/Registry.ts"
import { GoalFile } from "../services/GoalFile.ts"
import type { Steps } from "../services/program.ts"
import type { Redaction } from "../services/Redaction.ts"
import { fileNameOf, formatNamed, rendered } from "../services/reporting/render.ts"
import type { Shell } from "../services/Shell.ts"
import { Storage } from "../services/Storage.ts"
import { planWords } from "../words/plan.ts"
import { describePlan } from "./describe.ts"
import { readSource } from "./source.ts"
import { type Plan, secondsDriven } from "./state/plan.ts"
import { editsIn } from "./state/revise.ts"

export const stoppedOnRequest = (plan: Plan): Ending => ({
  reason: "user-stop",
  detail: planWords(plan.lang).stopped,
  flags: [],
})

/** Notes the time that the driver had, and what became of the file meanwhile. */
export const release = Effect.fnUntraced(function* (plan: Plan): Steps<Plan, Redaction | Registry | Storage> {
  const storage = yield* Storage
  const edits = plan.settings.worktree
    ? []
    : yield* Effect.match(readSource(resolve(plan.project, plan.source)), {
        onSuccess: ({ tasks }) => editsIn(plan, tasks),
        onFailure: () => null,
      })
  const seconds = secondsDriven(plan, yield* Clock.currentTimeMillis)
  return yield* storage.plans.append(plan, [{ type: "released", seconds, edits }])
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

/** The stop is stored by now, and nothing may undo it, so a report that fails is only a warning. */
export const writePlanReport = Effect.fnUntraced(function* (view: PlanView): Steps<string | null, GoalFile | Registry> {
  const goalFile = yield* GoalFile
  const registry = yield* Registry
  return yield* renderPlan(view, "html").pipe(
    Effect.flatMap(({ name, text }) => goalFile.writeBeside(view, name, text)),
    Effect.catch(({ message, remedy }) => Effect.as(registry.tell(view, "warning", `${message} ${remedy}`), null)),
  )
})

/** Call it with the plan held. A call that had no task to run notifies nobody. */
export const finishPlan = Effect.fnUntraced(function* (
  known: Plan,
  ending: Ending,
  { notifies = true } = {},
): Steps<Plan, GoalFile | Redaction | Registry | Shell | Storage> {
  const storage = yield* Storage
  const plan = yield* storage.plans.append(known, [{ type: "finished", ending }])
  const view = yield* describePlan(plan)
  const report = yield* writePlanReport(view)
  if (notifies && plan.driver?.notify) yield* notify(plan.driver.notify, view, report)
  return plan
})
