/** What `propose` and `discard` are about: one loop, or the loops of a plan. */
import * as Effect from "effect/Effect"
import type { Loop } from "../domain/loop.ts"
import { findLoop, type LoopRef } from "../loop/find.ts"
import { type Looking, loopsOf } from "./describe.ts"
import { planMeant } from "./find.ts"
import type { Plan } from "./state/plan.ts"

export interface Subject {
  readonly found: Loop | Plan
  readonly id: string
  readonly project: string
  readonly plan: Plan | undefined
  /** Oldest first. */
  readonly loops: ReadonlyMap<string, Loop>
}

export const findSubject = Effect.fnUntraced(function* (ref: LoopRef | Plan): Looking<Subject> {
  const found = typeof ref === "object" ? ref : ((yield* planMeant(ref)) ?? (yield* findLoop(ref)))
  const { id, project } = found
  return "contract" in found
    ? { found, id, project, plan: undefined, loops: new Map([[id, found]]) }
    : { found, id, project, plan: found, loops: yield* loopsOf(found) }
})
