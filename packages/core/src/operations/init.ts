import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Request } from "../domain/requests.ts"
import { startFor } from "../loop/goal.ts"
import { refuseHeadlessAgent } from "../loop/headless.ts"
import { start } from "../loop/start.ts"
import type { LoopView } from "../plugin/view.ts"
import { describe } from "../services/describe.ts"
import type { Services, Steps } from "../services/program.ts"

/** Fixes the contract, takes the baseline and writes GOAL.md. */
export const init = Effect.fnUntraced(function* (
  request: typeof Request.Encoded,
): Steps<LoopView, Services | Scope.Scope> {
  yield* refuseHeadlessAgent()
  return yield* describe(yield* start(yield* startFor(request)))
}, Effect.scoped)
