/** The gate: it runs the rules in order, and replays nothing for a claim that is already refused. */

import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { Condition } from "../domain/contract.ts"
import { capReached } from "../domain/decide.ts"
import { isRefusal } from "../domain/findings/finding.ts"
import type { GateResult } from "../domain/gate-result.ts"
import { maxIterOf } from "../domain/loop.ts"
import type { Program } from "../services/program.ts"
import { Redaction } from "../services/Redaction.ts"
import { type Candidate, compared } from "./candidate.ts"
import { findingsOf, resultOf } from "./result.ts"
import { type Rule, type Submission, together } from "./rule.ts"

interface Claimed extends Pick<Submission, "now" | "flaky" | "testChanges"> {
  readonly candidate: Candidate
  readonly hasAgent?: boolean
}

export const gate = Effect.fnUntraced(function* (
  claimed: Claimed,
  conditions: readonly Condition[],
  only?: readonly Rule[],
): Program<GateResult> {
  const candidate = yield* compared(claimed.candidate)
  const { loop } = candidate
  const earlier = loop.iterations.filter(
    ({ grade, findings, verdict }) => verdict !== "blocked" && (grade !== null || findings.some(isRefusal)),
  )
  const { hasAgent = true } = claimed
  const iterationLeft =
    hasAgent &&
    loop.iterations.length + 1 < maxIterOf(loop) &&
    capReached(loop, yield* Clock.currentTimeMillis) === null

  // An iteration that makes no claim loads none of this.
  const [{ RULES }, { arranged, withOrigins }] = yield* Effect.promise(() =>
    Promise.all([import("./rules.ts"), import("./approval.ts")]),
  )
  let found = together()
  for (const { name, always, judge } of only ?? RULES) {
    if (found.findings.some(isRefusal) && !always) continue
    const flaky = claimed.flaky.union(new Set(found.flaky))
    const submission = { ...claimed, candidate, flaky, conditions, hasAgent, iterationLeft, earlier, found }
    const ruling = yield* Effect.withSpan(judge(submission), name)
    const findings = findingsOf(ruling).map((finding) => ({ ...finding, rule: finding.rule ?? name }))
    found = together(found, { ...ruling, findings })
  }
  const asks = found.items.length > 0 && !found.findings.some(isRefusal)
  const dated = asks && hasAgent ? yield* withOrigins(candidate, claimed.testChanges, found.items) : found.items
  return resultOf({ ...found, items: asks ? arranged(dated) : [] }, loop.approved, (yield* Redaction).mask)
})
