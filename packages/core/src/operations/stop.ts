import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { decodeInput } from "../domain/decode.ts"
import { folderOf } from "../domain/loop.ts"
import { StopOptions } from "../domain/requests.ts"
import type { Recording } from "../iteration/record.ts"
import { decisionOf } from "../loop/decision.ts"
import { earlierDecision } from "../loop/earlier-decision.ts"
import { findLoop, type LoopRef, settled } from "../loop/find.ts"
import { refuseHeadlessAgent } from "../loop/headless.ts"
import { take } from "../loop/hold.ts"
import { untilReleased } from "../loop/lock.ts"
import { cutShort, userStop } from "../loop/stop.ts"
import type { Steps } from "../services/program.ts"
import { Storage } from "../services/Storage.ts"
import type { Decision } from "./results.ts"

/** After this, whoever holds the folder is taken to be stuck. */
const PATIENCE_MS = 60_000

/** Ends a loop and its agent, keeping the work. It returns once the loop has stopped. */
export const stop = Effect.fnUntraced(function* (
  ref: LoopRef,
  options: typeof StopOptions.Encoded = {},
): Steps<Decision, Recording | Scope.Scope> {
  const { afterIteration = false } = yield* decodeInput(StopOptions, options)
  const storage = yield* Storage
  const known = yield* findLoop(ref)
  yield* refuseHeadlessAgent()
  if (known.ending) return yield* earlierDecision(known)

  const asked = yield* storage.append(known, [{ type: "stop-requested", afterIteration }])
  yield* untilReleased(folderOf(asked), afterIteration ? undefined : PATIENCE_MS)
  const loop = yield* storage.refresh(asked)
  if (loop.ending) return yield* decisionOf(yield* settled(loop))

  // It has no driver, so nobody else will end it.
  return yield* decisionOf(yield* cutShort(yield* take(loop), userStop(loop)))
}, Effect.scoped)
