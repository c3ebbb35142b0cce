/** What an ID stands for. Each operation takes what is found here in place of an ID, so it is loaded once. */

import { type Found, isPlan } from "../plan/find.ts"
import type { Lang } from "../plugin/exec.ts"

export type { Loop } from "../domain/loop.ts"
export { reviewerOf } from "../domain/reviewer.ts"
export { findLoop, loopHere } from "../loop/find.ts"
export { type Found, find, findLoopOrTask, findNamed, isPlan, wholeIdOf } from "../plan/find.ts"
export type { Plan } from "../plan/state/plan.ts"

export const langOf = (found: Found): Lang => (isPlan(found) ? found.lang : found.contract.lang)
