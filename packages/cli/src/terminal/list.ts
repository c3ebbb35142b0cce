/** The table that `status` prints. */

import type { Listed } from "@hermes-loop/core/operations/results.ts"
import { fit } from "@hermes-loop/core/operations/text.ts"
import { type Words, wordsFor } from "../words/terminal.ts"
import { language } from "./language.ts"
import { clock, columns } from "./layout.ts"
import { isTerminal, type Paint, painterFor } from "./output.ts"

const stateCell = (loop: Listed, words: Words, paint: Paint): string => {
  if (loop.discarded) return paint("dim", words.state.discarded)
  const { finishReason, state, proof, attentionCount, awaitsApproval } = loop
  const remarks = [proof && words.grade[proof], attentionCount > 0 && words.attentionCount(attentionCount)].filter(
    Boolean,
  )
  const name = awaitsApproval ? words.awaitsApproval : words.state[finishReason ?? state]
  const calm = finishReason === "goal-met" && attentionCount === 0
  const colour = calm ? "green" : finishReason || state === "interrupted" ? "yellow" : "cyan"
  return paint(colour, remarks.length > 0 ? `${name} (${remarks.join(", ")})` : name)
}

export const loopList = (loops: readonly Listed[], cut: boolean): string[] => {
  const words = wordsFor(language())
  const paint = painterFor(1)
  if (loops.length === 0) return [words.noLoops]
  const rows = loops.map((loop) => [
    loop.id,
    stateCell(loop, words, paint),
    `${loop.currentIteration ?? loop.iterationCount}/${loop.maxIter}`,
    clock(loop.updatedAt).slice(5),
    loop.title,
  ])
  const width = isTerminal(1) ? process.stdout.columns : Number.POSITIVE_INFINITY
  const table = columns([words.headings.map((heading) => paint("dim", heading)), ...rows])
  return [...table.map((line) => fit(line, width)), ...(cut ? [paint("dim", words.olderLoops)] : [])]
}
