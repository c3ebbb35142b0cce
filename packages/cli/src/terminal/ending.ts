/** How a loop ended, what deserves a look, and what to do next. */
import { hasDrifted, oneLine } from "@hermes-loop/core/operations/text.ts"
import type { Attention } from "@hermes-loop/core/plugin/attention.ts"
import type { LoopView } from "@hermes-loop/core/plugin/view.ts"
import { STATES } from "@hermes-loop/plugins/words/reports/states.ts"
import { type Words, wordsFor } from "../words/terminal.ts"
import { columns, spending } from "./layout.ts"
import { hanging, type Paint } from "./output.ts"
import { secondOpinionLines } from "./second-opinion.ts"

const MOST_REMARKS = 8

export const attentionLines = (attention: readonly Attention[], words: Words, paint: Paint): string[] =>
  attention.map(({ kind, text, file, line }) => {
    const place = file && (line ? `${file}:${line}` : file)
    const label = kind === "not-verified" ? words.notVerified : place && !text.includes(place) ? oneLine(place) : ""
    return `  ${paint("yellow", "!")} ${label && `${label}: `}${hanging(text, 4)}`
  })

/** Worth knowing, though not attention. */
const remarks = (loop: LoopView, words: Words, paint: Paint): string[] => {
  const doubts = loop.review.filter(({ kind }) => kind === "not-verified")
  const leftovers = loop.review.filter(({ kind }) => kind === "tolerated-failure" || kind === "flaky")
  const upkeep = loop.upkeep.length > 0 ? [words.upkeep(loop.upkeep.length)] : []
  return [
    ...doubts.map(({ text }) => `${words.notVerified}: ${text}`),
    ...leftovers.slice(0, MOST_REMARKS).map(({ text }) => text),
    ...upkeep,
  ].map((text) => `  ${paint("dim", "·")} ${hanging(text, 4)}`)
}

const isAsJudged = ({ branchState }: LoopView): boolean => !hasDrifted(branchState)

/** Only a loop that has stopped needs them, so they are loaded then. */
const nextSteps = (loop: LoopView, words: Words): (readonly [label: string, command: string])[] => {
  const { answersTo, loopOffers } =
    require("@hermes-loop/plugins/reports/offers.ts") as typeof import("@hermes-loop/plugins/reports/offers.ts")
  return [...loopOffers(loop), ...answersTo(loop)].flatMap(({ name, line }) =>
    name === "follow" || name === "stop" || name === "discard" ? [] : [[words[name], hanging(line, 4)] as const],
  )
}

const COLOURS = { good: "green", calm: "bold", warn: "yellow", bad: "red" } as const

export const headline = (
  { outcome: { kind, tone }, finishReason, lang }: Pick<LoopView, "outcome" | "finishReason" | "lang">,
  paint: Paint,
): string => {
  const passedMark = tone === "good" ? "✓" : tone === "calm" ? "○" : "!"
  const mark = finishReason === "goal-met" && kind !== "discarded" ? passedMark : "■"
  return paint(COLOURS[tone], paint("bold", `${mark} ${STATES[lang].headline[kind]}`))
}

/** Few loops wait for an approval, so its cards and their words are loaded only for those. */
const pendingLines = ({ approval, outcome, lang }: LoopView, paint: Paint): string[] => {
  if (!approval || outcome.kind !== "approval") return []
  const { approvalLines } = require("./approval.ts") as typeof import("./approval.ts")
  return approvalLines(approval, lang, paint)
}

export const ending = (loop: LoopView, paint: Paint): string[] => {
  if (!loop.finishReason) return []
  const words = wordsFor(loop.lang)
  const facts = [words.iterations(loop.iterations.length), ...spending(loop, words)].join(" · ")
  const said = loop.proof ? `${words.proof}: ${words.grade[loop.proof]}. ${loop.proofDetail}` : loop.finishDetail
  const steps = columns(nextSteps(loop, words).map(([label, command]) => [paint("dim", label), command]))
  return [
    `${headline(loop, paint)}  ${paint("dim", facts)}`,
    ...(["discarded", "outdated"].includes(loop.outcome.kind) ? [] : [`  ${hanging(said ?? "")}`]),
    ...secondOpinionLines(loop, paint),
    ...pendingLines(loop, paint),
    ...remarks(loop, words, paint),
    ...attentionLines(loop.attention, words, paint),
    ...(loop.branchState?.text
      ? [`  ${isAsJudged(loop) ? paint("dim", "·") : paint("yellow", "!")} ${hanging(loop.branchState.text, 4)}`]
      : []),
    ...steps.map((line) => `  ${line}`),
  ]
}
