/** The answer to "do I merge this?": the outcome, the figures behind it and what to look at first. */
import type { CheckView, ReportView, ReviewItem } from "hermes-loop"
import { dollars, duration, moment, number, sum } from "./figures.ts"
import type { Words } from "./words/index.ts"

export type Tone = "good" | "warn" | "bad" | "calm"

export interface Verdict {
  readonly tone: Tone
  readonly headline: string
  readonly advice: string
  readonly proof: { readonly tone: Tone; readonly grade: string; readonly detail: string } | null
  /** The heading over `finishDetail` and the command that resumes. Null when they ask nothing of the reader. */
  readonly stop: string | null
}

export interface Fact {
  readonly label: string
  readonly value: string
  readonly note?: string
}

export interface Concern {
  readonly tone: Tone
  readonly label: string
  readonly items: readonly Omit<ReviewItem, "kind">[]
}

/** In the order of showing: what can make the result wrong comes before what is only worth knowing. */
const REVIEW_TONES: Record<ReviewItem["kind"], Tone> = {
  "hard-coding": "bad",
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

const PROOF_TONES = { proven: "good", "no-regression": "calm", unverified: "warn" } as const

export const passing = (checks: readonly CheckView[]): number => sum(checks, (check) => Number(check.status === "pass"))

/** Conditions that the agent ticked and no check of their own confirms. */
const vouchedFor = ({ conditions }: ReportView): ReportView["conditions"] =>
  conditions.filter(({ done, check }) => done && check === null)

const tone = ({ finishReason, proof, review }: ReportView): Tone => {
  if (finishReason === null || finishReason === "user-stop") return "calm"
  if (finishReason !== "goal-met") return finishReason === "blocked" ? "warn" : "bad"
  return proof === "unverified" || review.some((item) => REVIEW_TONES[item.kind] === "bad") ? "warn" : "good"
}

const advice = (loop: ReportView, { advice: words }: Words): string => {
  if (loop.state === "waiting" && loop.waitingUntil) return words.waitingUntil(moment(loop.waitingUntil))
  if (loop.finishReason === null) return words.unfinished
  if (loop.finishReason !== "goal-met") return words.unmet
  if (loop.branch === null) return words.outsideGit
  // A diff that could not be read is empty too, and is flagged.
  if (loop.diff.length === 0 && loop.review.length === 0) return words.unchanged
  if (loop.proof === "unverified") return words.unverified
  const flagged = loop.review.length + vouchedFor(loop).length
  if (flagged > 0) return words.lookFirst(flagged)
  return loop.proof === "proven" ? words.ready : words.unproven
}

const stop = ({ finishReason, finishDetail, resumeCommand }: ReportView, { stop: words }: Words): string | null => {
  if (finishReason === "goal-met" || (!finishDetail && !resumeCommand)) return null
  if (finishReason === "blocked" || finishReason === "no-progress") return words.decision
  return finishDetail ? words.why : words.goOn
}

export const verdict = (loop: ReportView, words: Words): Verdict => ({
  tone: tone(loop),
  headline: words.outcome[loop.finishReason ?? loop.state],
  advice: advice(loop, words),
  proof: loop.proof && {
    tone: PROOF_TONES[loop.proof],
    grade: words.proof[loop.proof],
    detail: loop.proofDetail ?? words.proofMeaning[loop.proof],
  },
  stop: stop(loop, words),
})

export const facts = (loop: ReportView, words: Words): Fact[] => {
  const { conditions, checks, diff, tokens, costUsd } = loop
  const { facts: say } = words
  const done = conditions.filter((condition) => condition.done)
  const vouched = vouchedFor(loop).length
  const spent = tokens === null ? undefined : words.tokens(tokens)
  const list: (Fact | false)[] = [
    {
      label: say.conditions,
      value: conditions.length > 0 ? `${done.length} / ${conditions.length}` : words.none,
      note: vouched > 0 ? say.vouched(vouched) : undefined,
    },
    checks.length > 0
      ? { label: say.checks, value: `${passing(checks)} / ${checks.length}`, note: say.atStart(passing(loop.baseline)) }
      : { label: say.checks, value: words.none },
    {
      label: say.files,
      value: number(diff.length),
      note: `+${number(sum(diff, (file) => file.added))} −${number(sum(diff, (file) => file.removed))}`,
    },
    { label: say.iterations, value: number(loop.iterations.length), note: say.atMost(loop.maxIter) },
    { label: say.time, value: duration(loop.seconds, words), note: costUsd === null ? spent : undefined },
    costUsd !== null && { label: say.cost, value: dollars(costUsd), note: spent },
  ]
  return list.filter((fact) => fact !== false)
}

export const concerns = (loop: ReportView, { concerns: words }: Words): Concern[] => {
  const checks = (status: CheckView["status"]): Concern["items"] =>
    loop.checks
      .filter((check) => check.status === status && !check.tolerated)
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
