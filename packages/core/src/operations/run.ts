import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { decodeInput } from "../domain/decode.ts"
import { type Failure, LoopError } from "../domain/errors.ts"
import type { Loop } from "../domain/loop.ts"
import { Changes, DriverSettings, type Request } from "../domain/requests.ts"
import { agree, differences } from "../domain/terms.ts"
import { decisionOf } from "../loop/decision.ts"
import { earlierDecision } from "../loop/earlier-decision.ts"
import { findLoop, type LoopRef } from "../loop/find.ts"
import { startFor } from "../loop/goal.ts"
import { refuseHeadlessAgent } from "../loop/headless.ts"
import { goOn, type Ready, readyAgain, readyNew } from "../loop/ready.ts"
import type { Services, Steps } from "../services/program.ts"
import { Redaction } from "../services/Redaction.ts"
import { runChangesNothing } from "../words/errors/start.ts"
import type { Decision } from "./results.ts"

export { opening } from "../loop/opening.ts"
export type { Ready }

type Target = LoopRef | typeof Request.Encoded
type Settings = typeof Changes.Encoded

/** `run` never reopens a loop, so it cannot change the contract of one that has stopped. */
const refuseChanges = Effect.fnUntraced(function* (loop: Loop, changes: Changes): Steps<void, Redaction> {
  const { mask } = yield* Redaction
  const agreed = yield* Effect.fromResult(agree(loop, { ...changes, pinned: undefined }, mask))
  if (differences(loop, agreed).length === 0 && changes.note === undefined) return
  return yield* new LoopError(runChangesNothing(loop.id))
})

/** All of `run` up to the first agent call. `--detach` hands the rest to another process. */
export const prepareRun = Effect.fnUntraced(function* (
  target: Target,
  settings: Settings,
): Steps<Ready, Services | Scope.Scope> {
  yield* refuseHeadlessAgent()
  if (typeof target === "object" && !("contract" in target))
    return yield* readyNew(yield* startFor(target), yield* decodeInput(DriverSettings, settings))
  const changes = yield* decodeInput(Changes, settings)
  const loop = yield* findLoop(target)
  return loop.ending ? yield* Effect.as(refuseChanges(loop, changes), { loop }) : yield* readyAgain(loop, changes, true)
})

export const driveToDecision = (ready: Ready): Effect.Effect<Decision, Failure, Services> =>
  ready.loop.ending ? earlierDecision(ready.loop) : Effect.flatMap(goOn(ready), decisionOf)

/** Drives a stored loop, or a new one, until it stops. */
export const run = (target?: Target, settings: Settings = {}): Effect.Effect<Decision, Failure, Services> =>
  Effect.scoped(Effect.flatMap(prepareRun(target, settings), driveToDecision))
