/** A plan as it is shown. It needs neither git nor plugins. */
import { existsSync } from "node:fs"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { Failure } from "../domain/errors.ts"
import { htmlReportOf, type Loop } from "../domain/loop.ts"
import { decisionOf } from "../loop/decision.ts"
import type { PlanView } from "../plugin/plan-view.ts"
import { Redaction } from "../services/Redaction.ts"
import { Storage } from "../services/Storage.ts"
import type { PlanDecision } from "./results.ts"
import { lockOf, type Plan } from "./state/plan.ts"
import { planView, type Shown } from "./state/view.ts"

export type Looking<A> = Effect.fn.Return<A, Failure, Redaction | Storage>

export const loopsOf = Effect.fnUntraced(function* (plan: Plan): Looking<Map<string, Loop>> {
  const storage = yield* Storage
  const loops = yield* Effect.forEach(plan.loops, storage.load)
  return new Map(loops.map((loop) => [loop.id, loop]))
})

export const describePlan = Effect.fnUntraced(function* (plan: Plan): Looking<PlanView> {
  const storage = yield* Storage
  const { mask } = yield* Redaction
  const loops = yield* loopsOf(plan)
  const shown = new Map<string, Shown>()
  for (const loop of loops.values()) shown.set(loop.id, yield* decisionOf(loop))
  const held = storage.isHeld(lockOf(plan))
  const now = yield* Clock.currentTimeMillis
  return planView(plan, loops, { shown, held, now, mask })
})

export const planDecision = Effect.fnUntraced(function* (plan: Plan): Looking<PlanDecision> {
  const view = yield* describePlan(plan)
  const report = view.finishReason && existsSync(htmlReportOf(plan)) ? htmlReportOf(plan) : null
  return { ...view, decision: view.finishReason ? `stop:${view.finishReason}` : "continue", report }
})
