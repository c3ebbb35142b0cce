import { existsSync } from "node:fs"
import { type Loop, viewsOf } from "@hermes-loop/core/domain/loop.ts"
import { writeReports } from "@hermes-loop/core/iteration/record.ts"
import { describe } from "@hermes-loop/core/services/describe.ts"
import * as Effect from "effect/Effect"
import type { LoopView } from "hermes-loop"
import type { Workbench } from "../layers.ts"
import type { InProject } from "../project.ts"
import { painterFor, print, printJson } from "../terminal/output.ts"
import { protocolLines } from "../terminal/screen.ts"
import { checkLine, ending, whatRemains } from "../terminal/summary.ts"
import { wordsFor } from "../terminal/words.ts"

export interface Outcome {
  readonly view: LoopView
  readonly report: string | null
}

/** For a loop that had stopped before this call, the report is written again only if it is gone. */
export const outcomeOf = Effect.fnUntraced(function* (loop: Loop, { screen, provide }: Workbench): InProject<Outcome> {
  const file = `${viewsOf(loop)}/report.html`
  const earlier = screen.report() === undefined && loop.ending !== null
  const report = earlier ? (existsSync(file) ? file : yield* provide(writeReports(loop))) : (screen.report() ?? null)
  screen.clear()
  return { view: yield* describe(loop), report }
})

const lastChecks = (view: LoopView): string[] => {
  const words = wordsFor(view.lang)
  return [
    words.iteration(view.iterations.length, view.maxIter),
    ...view.checks.map((check) => `  ${checkLine(check, words, painterFor(1))}`),
  ]
}

/** The answer of `step`, `stop` and a `resume` that drives nothing. */
export const printDecision = (
  { view, report }: Outcome,
  json: boolean | undefined,
  notes: readonly string[] = [],
): void => {
  const decision = view.finishReason ? `stop:${view.finishReason}` : "continue"
  if (json) printJson({ ...view, steering: notes, decision, report })
  else
    print(
      [
        ...lastChecks(view),
        ...(view.finishReason ? ending(view, painterFor(1)) : whatRemains(view, notes, painterFor(1))),
        ...protocolLines(view, report),
      ].join("\n"),
    )
}
