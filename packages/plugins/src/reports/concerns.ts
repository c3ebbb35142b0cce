/** What to look at before merging, apart from attention and approval, which stand above it. */
import type { Attention } from "@hermes-loop/core/plugin/attention.ts"
import type { CheckView, ReportView, ReviewItem } from "@hermes-loop/core/plugin/view.ts"
import type { Words } from "../words/reports/index.ts"
import type { Located } from "./evidence.ts"
import type { Tone } from "./verdict.ts"

export interface Concern {
  readonly tone: Tone
  readonly label: string
  readonly items: readonly (Located & { readonly text: string })[]
}

/** In the order of showing: what can make the result wrong comes before what is only worth knowing. */
const REVIEW_TONES: Record<ReviewItem["kind"], Tone> = {
  "hard-coding": "warn",
  "not-verified": "warn",
  "changed-test": "warn",
  "changed-config": "warn",
  suppression: "warn",
  flaky: "warn",
  "tolerated-failure": "warn",
  "uncommitted-work": "warn",
  "contract-change": "calm",
  "refused-claim": "calm",
}

/** Conditions that only the agent says are met. */
export const vouchedFor = ({ conditions }: ReportView): ReportView["conditions"] =>
  conditions.filter(({ done, shownBy }) => done && shownBy === "word")

export const attention = (items: readonly Attention[], words: Words): Concern => ({
  tone: "warn",
  label: words.sections.attention,
  items,
})

export const concerns = (loop: ReportView, { concerns: words }: Words): Concern[] => {
  const checks = (status: CheckView["status"]): Concern["items"] =>
    loop.checks
      .filter((check) => check.status === status && !check.tolerated && !check.advisory)
      .map(({ name, summary, failing: [first, second] }) => ({
        text: `${name}: ${summary}${first ? ` (${first.name}${second ? ", …" : ""})` : ""}`,
      }))
  const kinds = Object.keys(REVIEW_TONES) as ReviewItem["kind"][]
  const all: Concern[] = [
    { tone: "bad", label: words.error, items: checks("error") },
    { tone: "bad", label: words.failing, items: checks("fail") },
    { tone: "warn", label: words.open, items: loop.conditions.filter((condition) => !condition.done) },
    ...kinds.map((kind) => ({
      tone: REVIEW_TONES[kind],
      label: words[kind],
      items: loop.review.filter((item) => item.kind === kind),
    })),
    { tone: "calm", label: words.vouched, items: vouchedFor(loop) },
  ]
  return all.filter((concern) => concern.items.length > 0)
}
