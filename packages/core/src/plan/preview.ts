/** How a source would run, with nothing stored or started. */
import * as Effect from "effect/Effect"
import { LoopError } from "../domain/errors.ts"
import { extended } from "../domain/terms.ts"
import { Redaction } from "../services/Redaction.ts"
import { type Looking, loopsOf } from "./describe.ts"
import type { PlanSplit } from "./results.ts"
import type { Source } from "./source.ts"
import { limitHitBy } from "./state/limits.ts"
import { blankPlan, type Plan } from "./state/plan.ts"
import type { PlanOptions } from "./state/request.ts"
import { revise } from "./state/revise.ts"
import { needsOf, openTasks } from "./state/standing.ts"

export const previewOf = Effect.fnUntraced(function* (
  source: Source,
  given: PlanOptions,
  stored: Plan = blankPlan("", ""),
): Looking<PlanSplit> {
  const { mask } = yield* Redaction
  const plan = { ...stored, kind: source.kind, tasks: revise(stored, source.tasks) }
  const open = openTasks(plan, yield* loopsOf(stored))
  const limit = limitHitBy(plan, open, given)
  if (limit) return yield* new LoopError(limit)
  return {
    title: given.title ?? source.title,
    verify: extended(source.verify, given.verify).map(mask),
    final: source.final.map(mask),
    background: source.background,
    unread: source.unread,
    tasks: plan.tasks.map((task, index) => ({
      title: task.title,
      conditions: task.conditions.map(({ text }) => mask(text)),
      done: task.kind === "manual" ? task.done : !open.includes(task),
      dependsOn: needsOf(plan, index + 1),
      manual: task.manual,
      byPerson: task.kind === "manual",
    })),
  }
})
