/** Renders a loop with one of the built-in reports. */
import { outcomeOf } from "@hermes-loop/core/domain/outcome.ts"
import type { ReportView } from "hermes-loop"
import { reports } from "../../src/reports/index.ts"

export const FORMATS = ["html", "markdown", "json", "junit"] as const

/** The headline follows from the rest, which the tests vary. */
export const withOutcome = (loop) => ({ ...loop, outcome: outcomeOf(loop) })

export const render = async (format: string, loop: ReportView, template?: string): Promise<string> =>
  (await reports({ template })
    .reports?.find(({ name }) => name === format)
    ?.render(withOutcome(loop))) as string
