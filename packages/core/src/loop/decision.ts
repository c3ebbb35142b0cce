/** The answer of every operation that may end a loop. */

import { existsSync } from "node:fs"
import * as Effect from "effect/Effect"
import { htmlReportOf, type Loop } from "../domain/loop.ts"
import { type Showing, writePages } from "../iteration/record.ts"
import type { Decision } from "../operations/results.ts"
import { describe } from "../services/describe.ts"
import type { Steps } from "../services/program.ts"
import type { Redaction } from "../services/Redaction.ts"
import type { Storage } from "../services/Storage.ts"

export const decisionOf = (loop: Loop): Effect.Effect<Decision, never, Redaction | Storage> =>
  Effect.map(describe(loop), (view) => ({
    ...view,
    decision: view.finishReason ? (`stop:${view.finishReason}` as const) : "continue",
    report: loop.ending && existsSync(htmlReportOf(loop)) ? htmlReportOf(loop) : null,
  }))

/** For a loop that had stopped before this call. Its pages are written again, as its branch may have moved since. */
export const earlierDecision = Effect.fnUntraced(function* (loop: Loop): Steps<Decision, Showing> {
  yield* writePages(loop)
  return yield* decisionOf(loop)
})
