/** What `propose` and `discard` are about: one loop, or the loops of a plan. */
import * as Effect from "effect/Effect"
import type { Loop } from "../domain/loop.ts"
import { type Looking, loopsOf } from "./describe.ts"
import { find, isPlan, type Ref } from "./find.ts"
import type { Plan } from "./state/plan.ts"

export interface Subject {
  readonly id: string
  readonly project: string
  readonly plan: Plan | undefined
  /** Oldest first. */
  readonly loops: ReadonlyMap<string, Loop>
}

export const findSubject = Effect.fnUntraced(function* (ref: Ref): Looking<Subject> {
  const found = yield* find(ref)
  const { id, project } = found
  return isPlan(found)
    ? { id, project, plan: found, loops: yield* loopsOf(found) }
    : { id, project, plan: undefined, loops: new Map([[id, found]]) }
})
