/** The answer to "do I merge this?": the outcome, and the figures behind it. */
import type { Outcome } from "@hermes-loop/core/plugin/outcome.ts"
import type { CheckView, ReportView } from "@hermes-loop/core/plugin/view.ts"
import type { Words } from "../words/reports/index.ts"
import { vouchedFor } from "./concerns.ts"
import { dollars, duration, moment, number, sum } from "./figures.ts"

export type Tone = Outcome["tone"]

export interface Verdict {
  readonly tone: Tone
  readonly headline: string
  readonly advice: string
  readonly proof: { readonly tone: Tone; readonly grade: string; readonly detail: string } | null
  /** The loop is done but for a person's yes or no. */
  readonly awaits: boolean
  /** A person has said yes to its changes. */
  readonly approved: boolean
  /** The heading over `why` and the commands that go on. Null when they ask nothing of the reader. */
  readonly stop: string | null
  readonly why: string | null
  /** The heading over the other things to look at, and what stands under it when there are none. */
  readonly lookAt: string
  readonly nothingElse: string
}

export interface Fact {
  readonly label: string
  readonly value: string
  readonly note?: string
}

const PROOF_TONES = { proven: "good", "no-regression": "calm", unverified: "warn" } as const

export const passing = (checks: readonly CheckView[]): number => sum(checks, (check) => Number(check.status === "pass"))

export const awaitsApproval = ({ outcome }: ReportView): boolean => outcome.kind === "approval"

const advice = (loop: ReportView, { advice: words }: Words): string => {
  if (loop.state === "waiting" && loop.waitingUntil) return words.waitingUntil(moment(loop.waitingUntil))
  if (loop.finishReason === null) return words.unfinished
  if (loop.outcome.kind === "discarded") return ""
  if (loop.outcome.kind === "outdated") return loop.branchState?.state === "gone" ? "" : words.outdated
  const doubts = loop.attention.length > 0 ? words.attention(loop.attention.length) : ""
  if (loop.approval?.state === "pending") return `${words.approve(loop.approval.items.length)} ${doubts}`.trim()
  if (doubts) return doubts
  if (loop.outcome.kind === "drifted" && loop.branchState?.unjudged.length) return words.drifted
  // What has become of the branch stands in place of any advice on merging it.
  if (loop.branchState?.text) return ""
  if (loop.finishReason !== "goal-met") return words.unmet
  if (loop.branch === null) return words.outsideGit
  // A diff that could not be read is empty too, and is flagged.
  if (loop.diff.length === 0 && loop.review.length === 0) return words.unchanged
  if (loop.proof === "unverified") return words.unverified
  if (loop.outcome.kind === "unreviewed") return words.unreviewed
  const flagged = loop.review.length + vouchedFor(loop).length
  if (flagged > 0) return words.lookFirst(flagged)
  return loop.proof === "proven" ? words.ready : words.unproven
}

const stop = (loop: ReportView, { stop: words }: Words): string | null => {
  const { finishReason, finishDetail, resumeCommand, outcome } = loop
  if (outcome.kind === "discarded") return null
  if (outcome.kind === "outdated") return words.goOn
  if (finishReason === "goal-met" || (!finishDetail && !resumeCommand)) return null
  if (finishReason === "blocked" || finishReason === "no-progress") return words.decision
  return finishDetail ? words.why : words.goOn
}

export const concernsHeading = ({ branchState }: Pick<ReportView, "branchState">, { sections }: Words): string =>
  ["merged", "squashed", "gone", "discarded"].includes(branchState?.state ?? "")
    ? sections.pastConcerns
    : sections.concerns

const overConcerns = (loop: ReportView, words: Words): Pick<Verdict, "lookAt" | "nothingElse"> => {
  if (loop.attention.length > 0 || ["approval", "outdated"].includes(loop.outcome.kind))
    return { lookAt: words.sections.alsoConcerns, nothingElse: words.concerns.nothingElse }
  return { lookAt: concernsHeading(loop, words), nothingElse: words.concerns.nothing }
}

export const verdict = (loop: ReportView, words: Words): Verdict => ({
  tone: loop.outcome.tone,
  headline: words.outcome[loop.outcome.kind],
  advice: advice(loop, words),
  proof: loop.proof && {
    tone: loop.outcome.tone !== "good" && loop.proof === "proven" ? "calm" : PROOF_TONES[loop.proof],
    grade: words.proof[loop.proof],
    detail: loop.proofDetail ?? words.proofMeaning[loop.proof],
  },
  awaits: awaitsApproval(loop),
  approved: loop.approval?.state === "given",
  stop: stop(loop, words),
  why: loop.approval?.state === "pending" ? null : loop.finishDetail,
  ...overConcerns(loop, words),
})

export const facts = (loop: ReportView, words: Words): Fact[] => {
  const { conditions, checks, diff, tokens, costUsd } = loop
  const { facts: say } = words
  const done = conditions.filter((condition) => condition.done)
  const vouched = vouchedFor(loop).length
  const spent = tokens === null ? undefined : `${loop.tokensEstimated ? "≈ " : ""}${words.tokens(tokens)}`
  const probed = loop.probes.filter(({ outcome }) => outcome !== "inconclusive")
  const list: (Fact | false)[] = [
    conditions.length > 0 && {
      label: say.conditions,
      value: `${done.length} / ${conditions.length}`,
      note: vouched > 0 ? say.vouched(vouched) : undefined,
    },
    checks.length > 0
      ? {
          label: say.checks,
          value: `${passing(checks)} / ${checks.length}`,
          note: say.atStart(passing(loop.baseline), loop.baseline.length),
        }
      : { label: say.checks, value: words.none },
    probed.length > 0 && {
      label: say.probes,
      value: `${probed.filter(({ outcome }) => outcome === "noticed").length} / ${probed.length}`,
    },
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
