/** What the reviewer and the exam made of the work. */
import { indent } from "@hermes-loop/core/operations/text.ts"
import { type Judged, secondOpinion } from "@hermes-loop/plugins/reports/second-opinion.ts"
import { hanging, type Paint } from "./output.ts"

const MARKS = { bad: ["red", "✗"], warn: ["yellow", "!"], calm: ["dim", "·"], good: ["dim", "·"] } as const

export const secondOpinionLines = (judged: Judged, paint: Paint): string[] =>
  secondOpinion(judged).flatMap(({ title, entries }) => [
    `  ${title}`,
    ...entries.flatMap(({ tone, label, place, text, code }) => [
      `    ${paint(MARKS[tone][0], MARKS[tone][1])} ${label}: ${hanging([place, text].filter(Boolean).join(" "), 6)}`,
      ...code.map((block) => paint("dim", indent(block, "        "))),
    ]),
  ])
