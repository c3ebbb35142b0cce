import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { decodeInput } from "../domain/decode.ts"
import type { Failure } from "../domain/errors.ts"
import { Changes } from "../domain/requests.ts"
import { findLoop, type LoopRef } from "../loop/find.ts"
import { refuseHeadlessAgent } from "../loop/headless.ts"
import { namesAgent, type Ready, readyAgain } from "../loop/ready.ts"
import type { Services, Steps } from "../services/program.ts"
import type { Decision } from "./results.ts"
import { driveToDecision } from "./run.ts"

/** All of `resume` up to the first agent call. A loop that was driven by `step` stays so, unless an agent is named. */
export const prepareResume = Effect.fnUntraced(function* (
  ref: LoopRef,
  input: typeof Changes.Encoded,
): Steps<Ready, Services | Scope.Scope> {
  yield* refuseHeadlessAgent()
  const changes = yield* decodeInput(Changes, input)
  const loop = yield* findLoop(ref)
  return yield* readyAgain(loop, changes, loop.driver !== null || namesAgent(changes))
})

/** Goes on with a loop, answers its question or changes its contract. */
export const resume = (
  ref?: LoopRef,
  changes: typeof Changes.Encoded = {},
): Effect.Effect<Decision, Failure, Services> =>
  Effect.scoped(Effect.flatMap(prepareResume(ref, changes), driveToDecision))
