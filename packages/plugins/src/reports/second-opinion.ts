/** What the reviewer and the exam made of the work, for the terminal and every report. */
import type { Outcome } from "@hermes-loop/core/plugin/outcome.ts"
import type { LoopView } from "@hermes-loop/core/plugin/view.ts"
import { SECOND_OPINION } from "../words/reports/second-opinion.ts"

export type Judged = Pick<LoopView, "lang" | "reviewer" | "exam"> & Partial<Pick<LoopView, "examDetail">>

export interface Entry {
  readonly tone: Outcome["tone"]
  readonly label: string
  readonly place: string
  readonly text: string
  /** A failing test, and its failure. */
  readonly code: readonly string[]
}

export interface Part {
  readonly title: string
  readonly entries: readonly Entry[]
}

const TONES = { shown: "bad", opinion: "warn", dropped: "calm", mended: "good" } as const
const MOST_FAILURES = 20

const codeOf = (shown: LoopView["examDetail"]["shown"]): string[] =>
  shown.flatMap(({ source, failure }) => [source, failure]).filter(Boolean)

export const secondOpinion = ({ lang, reviewer, exam, examDetail }: Judged): Part[] => {
  const say = SECOND_OPINION[lang]
  const { shown = [], notes = [] } = examDetail ?? {}
  const findings = reviewer.findings.map(
    ({ state, text, file, line }): Entry => ({
      tone: TONES[state],
      label: say.state[state],
      place: [file, line].filter(Boolean).join(":"),
      text,
      code: codeOf(shown.filter(({ finding }) => finding === text)),
    }),
  )
  const failures = (exam?.failed ?? [])
    .map((label) => ({ label, shown: shown.filter((test) => test.label === label) }))
    .filter((test) => !test.shown.some(({ finding }) => finding !== null))
    .slice(0, MOST_FAILURES)
    .map((test): Entry => ({ tone: "bad", label: say.fails, place: "", text: test.label, code: codeOf(test.shown) }))
  const remarks = notes.map((text): Entry => ({ tone: "calm", label: say.note, place: "", text, code: [] }))
  const wasReviewed = reviewer.result !== "none" || findings.length > 0
  return [
    ...(wasReviewed ? [{ title: say.review[reviewer.result], entries: findings }] : []),
    ...(exam ? [{ title: say.exam(exam.tests, exam.failed.length), entries: [...failures, ...remarks] }] : []),
  ]
}
