import * as Effect from "effect/Effect"
import { decodeInput } from "../domain/decode.ts"
import { folderOf } from "../domain/loop.ts"
import { StopOptions } from "../domain/requests.ts"
import { decisionOf, earlierDecision } from "../loop/decision.ts"
import { findLoop, type LoopRef, settled } from "../loop/find.ts"
import { refuseHeadlessAgent } from "../loop/headless.ts"
import { take } from "../loop/hold.ts"
import { cutShort, userStop } from "../loop/stop.ts"
import type { ScopedProgram } from "../services/program.ts"
import { Storage } from "../services/Storage.ts"
import type { Decision } from "./results.ts"

/** A minute, after which whoever holds the folder is taken to be stuck. */
const MOST_WAITS = 600

/** Ends a loop and its agent, keeping the work. It returns once the loop has stopped. */
export const stop = Effect.fnUntraced(function* (
  ref: LoopRef,
  options: typeof StopOptions.Encoded = {},
): ScopedProgram<Decision> {
  const { afterIteration = false } = yield* decodeInput(StopOptions, options)
  const [storage, known] = [yield* Storage, yield* findLoop(ref)]
  yield* refuseHeadlessAgent()
  if (known.ending) return yield* earlierDecision(known)

  const asked = yield* storage.append(known, [{ type: "stop-requested", afterIteration }])
  for (let waits = 0; storage.isHeld(folderOf(asked)) && (afterIteration || waits < MOST_WAITS); waits++)
    yield* Effect.sleep(100)
  const loop = yield* storage.refresh(asked)
  return yield* decisionOf(loop.ending ? yield* settled(loop) : yield* cutShort(yield* take(loop), userStop(loop)))
}, Effect.scoped)
