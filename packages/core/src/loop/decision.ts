/** The answer of every operation that may end a loop. */

import { existsSync } from "node:fs"
import * as Effect from "effect/Effect"
import { htmlReportOf, type Loop } from "../domain/loop.ts"
import { writeReports } from "../iteration/record.ts"
import type { Decision } from "../operations/results.ts"
import type { Registry } from "../plugin/Registry.ts"
import { describe } from "../services/describe.ts"
import type { Steps } from "../services/program.ts"
import type { Redaction } from "../services/Redaction.ts"
import type { Reporting } from "../services/Reporting.ts"
import type { Storage } from "../services/Storage.ts"

export const decisionOf = (loop: Loop): Effect.Effect<Decision, never, Redaction | Storage> =>
  Effect.map(describe(loop), (view) => ({
    ...view,
    decision: view.finishReason ? (`stop:${view.finishReason}` as const) : "continue",
    report: loop.ending && existsSync(htmlReportOf(loop)) ? htmlReportOf(loop) : null,
  }))

/** For a loop that had stopped before this call. Its report is written again if it is gone. */
export const earlierDecision = Effect.fnUntraced(function* (
  loop: Loop,
): Steps<Decision, Redaction | Registry | Reporting | Storage> {
  if (!existsSync(htmlReportOf(loop))) yield* writeReports(loop)
  return yield* decisionOf(loop)
})
