/** The answer of every operation that may end a loop. */

import { existsSync } from "node:fs"
import * as Effect from "effect/Effect"
import { htmlReportOf, type Loop } from "../domain/loop.ts"
import type { Decision } from "../operations/results.ts"
import { describe } from "../services/describe.ts"
import type { Redaction } from "../services/Redaction.ts"
import type { Storage } from "../services/Storage.ts"

export const decisionOf = (loop: Loop): Effect.Effect<Decision, never, Redaction | Storage> =>
  Effect.map(describe(loop), (view) => ({
    ...view,
    decision: view.finishReason ? (`stop:${view.finishReason}` as const) : "continue",
    report: loop.ending && existsSync(htmlReportOf(loop)) ? htmlReportOf(loop) : null,
  }))
