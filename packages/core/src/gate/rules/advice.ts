/** What an advisory source found blocks nothing, and is put before the person. */
import * as Effect from "effect/Effect"
import { failingTests } from "../../domain/check.ts"
import { attention, type Finding } from "../../domain/findings/finding.ts"
import { testLabel } from "../../domain/ledger.ts"
import { clip, oneLine } from "../../domain/text.ts"
import type { Evidence, Finding as Fault } from "../../plugin/source.ts"
import type { Run } from "../candidate.ts"
import { type Rule, type Ruling, rule } from "../rule.ts"

const MOST_SHOWN = 10

const short = (text: string): string => clip(oneLine(text), 480)

/** All that a source holds against the work, whether it calls that findings or tests. */
export const faultsIn = (evidence: Evidence): Fault[] => [
  ...(evidence.findings ?? []),
  ...failingTests(evidence).map((test) => ({ message: [testLabel(test), test.message].filter(Boolean).join(": ") })),
]

export const adviceOf = ({ source, evidence }: Run["outcomes"][number]): Finding[] => {
  if (evidence.status === "pass") return []
  if (evidence.status === "error") return [attention("no-result", { check: source.name, why: short(evidence.summary) })]
  const from = { check: source.name, reviews: source.reviews === true }
  const faults = faultsIn(evidence)
  if (faults.length === 0) return [attention("advice", { ...from, text: short(evidence.summary) })]
  const shown = faults.slice(0, MOST_SHOWN).map(({ message, file, line }) => {
    const subjects = [{ file, line: line && Math.trunc(line) }]
    return attention("advice", { ...from, text: short(message) }, { subjects })
  })
  const count = faults.length - shown.length
  return count > 0 ? [...shown, attention("more-advice", { ...from, count })] : shown
}

export const judge = (checks: Run["outcomes"]): Ruling => ({
  findings: checks.filter(({ source }) => source.advisory).flatMap(adviceOf),
})

export const advice: Rule = rule({ name: "advice", observe: ({ now }) => Effect.succeed(now.outcomes), judge })
