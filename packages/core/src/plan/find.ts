/** From what a person typed to the plan or the loop that they mean. It needs only the store, which keeps `status` quick. */

import * as Effect from "effect/Effect"
import { type Failure, LoopError } from "../domain/errors.ts"
import type { Loop } from "../domain/loop.ts"
import { oneLine } from "../domain/text.ts"
import { findLoop, loopNamed } from "../loop/find.ts"
import { Storage } from "../services/Storage.ts"
import { noPlan, noTaskStarted, severalLoops, severalPlans } from "../words/errors/find.ts"
import type { Plan } from "./state/plan.ts"

/** An ID, a part that only one ID has, nothing where one plan is meant without doubt, or a plan that is loaded. */
export type PlanRef = string | undefined | Plan

export type Found = Loop | Plan
export type Ref = string | undefined | Found

export const isPlan = (found: Found): found is Plan => "tasks" in found

type FromStore<A> = Effect.fn.Return<A, Failure, Storage>

/** The plan that every unfinished loop is a task of, or with none, the latest loop. */
const meantWithoutDoubt = Effect.fnUntraced(function* (): FromStore<Plan | undefined> {
  const storage = yield* Storage
  const [id] = yield* storage.plans.ids()
  if (id === undefined) return undefined
  const plan = yield* storage.plans.load(id)
  const unfinished = yield* storage.list({ unfinished: true })
  const loops = unfinished.length > 0 ? unfinished : yield* storage.list({ limit: 1 })
  return !plan.discarded && loops.every((loop) => plan.loops.includes(loop.id)) ? plan : undefined
})

/** Undefined where a loop is meant. A part of an ID that a loop has too is the loop's. */
const planMeant = Effect.fnUntraced(function* (typed: string | undefined): FromStore<Plan | undefined> {
  const storage = yield* Storage
  const idPart = typed?.trim()
  if (!idPart) return yield* meantWithoutDoubt()
  if (idPart.startsWith("loop") || (yield* storage.list({ idPart, limit: 1 })).length > 0) return undefined
  const ids = yield* storage.plans.ids({ idPart })
  if (ids.length > 1) return yield* new LoopError(severalPlans(ids.slice(0, 6).join(", ")))
  if (ids[0]) return yield* storage.plans.load(ids[0])
  return idPart.startsWith("plan") ? yield* new LoopError(noPlan(oneLine(idPart))) : undefined
})

export const findPlan = Effect.fnUntraced(function* (ref: PlanRef): FromStore<Plan> {
  if (typeof ref === "object") return ref
  return (yield* planMeant(ref)) ?? (yield* new LoopError(noPlan(oneLine(ref ?? ""))))
})

/** A loop or a plan. With no ID, the plan comes before its own tasks. */
export const find = Effect.fnUntraced(function* (ref: Ref): FromStore<Found> {
  if (typeof ref === "object") return ref
  return (yield* planMeant(ref)) ?? (yield* findLoop(ref))
})

/** A loop, or a plan that is asked for by its ID. */
export const findNamed = (ref: Ref): Effect.Effect<Found, Failure, Storage> => (ref ? find(ref) : findLoop(ref))

/** The whole ID of the loop or the plan that has this short one. */
export const wholeIdOf = Effect.fnUntraced(function* (shortId: string): FromStore<string | undefined> {
  const { plans } = yield* Storage
  return (yield* loopNamed(shortId)) ?? (yield* plans.ids()).find((id) => id.endsWith(`-${shortId}`))
})

/** For what only a loop can do. A file's plan stands for its latest task, and a folder's for its one unfinished goal. */
export const findLoopOrTask = Effect.fnUntraced(function* (ref: Ref): FromStore<Loop> {
  const found = yield* findNamed(ref)
  if (!isPlan(found)) return found
  const storage = yield* Storage
  const unfinished = (yield* storage.list({ unfinished: true }))
    .map(({ id }) => id)
    .filter((id) => found.loops.includes(id))
  const meant = found.kind === "file" ? found.loops.slice(-1) : unfinished.length > 0 ? unfinished : found.loops
  if (meant.length > 1) return yield* new LoopError(severalLoops(meant.join(", ")))
  return yield* meant[0] ? findLoop(meant[0]) : new LoopError(noTaskStarted(found.id))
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
