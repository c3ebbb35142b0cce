/** How a command that may end a loop answers. */
import type { Decision } from "@hermes-loop/core/operations/results.ts"
import type { LoopView } from "@hermes-loop/core/plugin/view.ts"
import { wordsFor } from "../words/terminal.ts"
import { ending } from "./ending.ts"
import { painterFor, print, printJson, write } from "./output.ts"
import { protocolLines } from "./screen.ts"
import { checkLine, whatRemains } from "./summary.ts"

export const EXIT_CODES: Record<NonNullable<LoopView["finishReason"]>, number> = {
  "goal-met": 0,
  error: 1,
  "max-iter": 3,
  "no-progress": 3,
  budget: 3,
  blocked: 4,
  "user-stop": 5,
}

const lastChecks = (view: LoopView): string[] => {
  const words = wordsFor(view.lang)
  return [
    words.iteration(view.iterations.length, view.maxIter),
    ...view.checks.map((check) => `  ${checkLine(check, words, painterFor(1))}`),
  ]
}

/** The answer of `step`, `stop`, `approve` and a `resume` that drives nothing. */
export const printDecision = (decision: Decision, json: boolean | undefined): void => {
  const paint = painterFor(1)
  if (json) printJson(decision)
  else
    print(
      [
        ...lastChecks(decision),
        ...(decision.finishReason ? ending(decision, paint) : whatRemains(decision, decision.steering, paint)),
        ...protocolLines(decision, decision.report),
      ].join("\n"),
    )
}

/** The end of `run` and `wait`, whose JSON is their events. Gives the exit code. */
export const printStop = (decision: Decision, json: boolean | undefined): number => {
  write(2, `\n${ending(decision, painterFor(2)).join("\n")}\n`)
  if (!json) print(protocolLines(decision, decision.report).join("\n"))
  return EXIT_CODES[decision.finishReason ?? "error"]
}
