/** What an advisory source found blocks nothing, and is put before the person. */
import * as Effect from "effect/Effect"
import { failingTests } from "../../domain/check.ts"
import { testLabel } from "../../domain/ledger.ts"
import { clip, oneLine } from "../../domain/text.ts"
import type { Attention } from "../../plugin/attention.ts"
import type { Evidence, Finding } from "../../plugin/source.ts"
import type { Outcome } from "../../services/verification/round.ts"
import { type Messages, messages } from "../../words/messages.ts"
import type { Rule } from "../rule.ts"

const MOST_FINDINGS = 10

/** All that a source holds against the work, whether it calls that findings or tests. */
export const faultsIn = (evidence: Evidence): Finding[] => [
  ...(evidence.findings ?? []),
  ...failingTests(evidence).map((test) => ({ message: [testLabel(test), test.message].filter(Boolean).join(": ") })),
]

export const adviceOf = ({ source, evidence }: Outcome, { source: say }: Messages): Attention[] => {
  const item = (kind: string, text: string, { file, line }: Partial<Finding> = {}): Attention => ({
    kind,
    text: clip(oneLine(text), 500),
    file: file ?? null,
    line: line === undefined ? null : Math.trunc(line),
  })
  if (evidence.status === "pass") return []
  if (evidence.status === "error") return [item("not-verified", say.noResult(source.name, evidence.summary))]
  const kind = source.reviews ? "review" : "advice"
  const faults = faultsIn(evidence)
  if (faults.length === 0) return [item(kind, `${source.name}: ${evidence.summary}`)]
  const more = faults.length - MOST_FINDINGS
  return [
    ...faults.slice(0, MOST_FINDINGS).map((fault) => item(kind, `${source.name}: ${fault.message}`, fault)),
    ...(more > 0 ? [item(kind, say.more(source.name, more))] : []),
  ]
}

export const advice: Rule = {
  name: "advice",
  judge: ({ candidate, now }) => {
    const say = messages(candidate.loop.contract.lang)
    const advisory = now.outcomes.filter(({ source }) => source.advisory)
    return Effect.succeed({ attention: advisory.flatMap((outcome) => adviceOf(outcome, say)) })
  },
}
