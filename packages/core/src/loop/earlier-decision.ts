/** Apart from `decisionOf`, since writing pages takes most services, which `status` must not load. */

import * as Effect from "effect/Effect"
import type { Loop } from "../domain/loop.ts"
import { type Showing, writePages } from "../iteration/record.ts"
import type { Decision } from "../operations/results.ts"
import type { Steps } from "../services/program.ts"
import { decisionOf } from "./decision.ts"

/** For a loop that had stopped before this call. Its pages are written again, as its branch may have moved since. */
export const earlierDecision = Effect.fnUntraced(function* (loop: Loop): Steps<Decision, Showing> {
  yield* writePages(loop)
  return yield* decisionOf(loop)
})
