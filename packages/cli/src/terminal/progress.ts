/** Turns a loop's events into the lines that stay on the screen and in the log. */
import { oneLine } from "@hermes-loop/core/operations/text.ts"
import type { LoopEvent } from "@hermes-loop/core/plugin/plugin.ts"
import type { IterationView } from "@hermes-loop/core/plugin/view.ts"
import type { Words } from "../words/terminal.ts"
import { clock, spending } from "./layout.ts"
import { hanging, type Paint } from "./output.ts"
import { checkLine } from "./summary.ts"

const iterationLines = (iteration: IterationView, words: Words, paint: Paint): string[] => {
  const facts = [
    iteration.verdict ? words.verdict[iteration.verdict] : "–",
    words.movement[iteration.movement],
    ...spending(iteration, words),
    iteration.commit?.slice(0, 7),
  ]
  const refusals = iteration.reasons.join("\n")
  // No event tells of it, since it is made of many quiet runs. One that fails is among the refusals.
  const measured = iteration.checks.filter(
    ({ name, status, metrics }) => name === "measure" && status === "pass" && "start" in metrics,
  )
  return [
    ...measured.map((check) => `  ${checkLine(check, words, paint)}`),
    `  ${paint("cyan", "→")} ${iteration.action}  ${paint("dim", facts.filter(Boolean).join(" · "))}`,
    ...iteration.notes.map((note) => `  ${paint("yellow", "!")} ${hanging(note, 4)}`),
    ...(refusals ? [`  ${paint("red", `${words.refused}:`)} ${hanging(refusals, 4)}`] : []),
  ]
}

export const progressLines = (event: LoopEvent, words: Words, paint: Paint): string[] => {
  switch (event.type) {
    case "iteration-started":
      return [paint("bold", words.iteration(event.n, event.maxIter))]
    case "activity":
      return [`  ${paint("dim", `· ${event.text}`)}`]
    case "stage":
      return event.phase === "checks" ? [] : [`  ${paint("dim", `· ${words.phase[event.phase]}: ${event.text}`)}`]
    case "check-finished":
      return [`  ${checkLine(event.check, words, paint)}`]
    case "iteration-finished":
      return iterationLines(event.iteration, words, paint)
    case "waiting":
      return [`  ${paint("yellow", `${words.waiting(clock(event.until))}.`)} ${oneLine(event.text)}`]
    case "notice":
      return [
        event.level === "warning"
          ? `${paint("yellow", words.warning)} ${hanging(event.text)}`
          : `  ${hanging(event.text, 4)}`,
      ]
    default:
      return []
  }
}
