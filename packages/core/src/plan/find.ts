/** Whether what a person typed means a plan. It needs only the store, which keeps `status` quick. */
import * as Effect from "effect/Effect"
import { type Failure, LoopError } from "../domain/errors.ts"
import { oneLine } from "../domain/text.ts"
import { Storage } from "../services/Storage.ts"
import type { Plan } from "./state/plan.ts"

/** An ID, a part that only one ID has, nothing where one plan is meant without doubt, or a plan that is loaded. */
export type PlanRef = string | undefined | Plan

type FromStore<A> = Effect.fn.Return<A, Failure, Storage>

/** The plan that every unfinished loop is a task of, or with none, the latest loop. */
const meantWithoutDoubt = Effect.fnUntraced(function* (): FromStore<Plan | undefined> {
  const storage = yield* Storage
  const [id] = yield* storage.plans.ids()
  if (id === undefined) return undefined
  const [plan, unfinished] = [yield* storage.plans.load(id), yield* storage.list({ unfinished: true })]
  const loops = unfinished.length > 0 ? unfinished : yield* storage.list({ limit: 1 })
  return !plan.discarded && loops.every((loop) => plan.loops.includes(loop.id)) ? plan : undefined
})

const unclear = (typed: string, ids: readonly string[]): LoopError =>
  new LoopError({
    message:
      ids.length > 0 ? `Several plans could be meant: ${ids.slice(0, 6).join(", ")}.` : `There is no plan "${typed}".`,
    remedy: "`hermes-loop status` lists the plans.",
    ko: {
      message:
        ids.length > 0 ? `해당하는 계획이 여럿입니다: ${ids.slice(0, 6).join(", ")}` : `"${typed}" 계획이 없습니다.`,
      remedy: "계획 목록은 `hermes-loop status`로 봅니다.",
    },
  })

/** Undefined where a loop is meant. A part of an ID that a loop has too is the loop's. */
export const planMeant = Effect.fnUntraced(function* (typed: string | undefined): FromStore<Plan | undefined> {
  const [storage, idPart] = [yield* Storage, typed?.trim()]
  if (!idPart) return yield* meantWithoutDoubt()
  if (idPart.startsWith("loop") || (yield* storage.list({ idPart, limit: 1 })).length > 0) return undefined
  const ids = yield* storage.plans.ids({ idPart })
  if (ids.length === 0 && !idPart.startsWith("plan")) return undefined
  return ids[0] && ids.length === 1 ? yield* storage.plans.load(ids[0]) : yield* unclear(oneLine(idPart), ids)
})

export const findPlan = Effect.fnUntraced(function* (ref: PlanRef): FromStore<Plan> {
  return typeof ref === "object" ? ref : ((yield* planMeant(ref)) ?? (yield* unclear(oneLine(ref ?? ""), [])))
})

/** The latest plan that was read from this file or folder, unless it was discarded. */
export const planFrom = Effect.fnUntraced(function* (source: string): FromStore<Plan | undefined> {
  const { plans, site } = yield* Storage
  for (const id of yield* plans.ids({ source })) {
    const plan = yield* plans.load(id)
    if (plan.project === site.project) return plan.discarded ? undefined : plan
  }
  return undefined
})
