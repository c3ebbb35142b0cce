/** The gate: it applies the rules in order, and runs nothing more for a claim that is already refused. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { Condition } from "../domain/contract.ts"
import { capReached } from "../domain/decide.ts"
import type { Failure } from "../domain/errors.ts"
import { isRefusal } from "../domain/findings/finding.ts"
import type { GateResult } from "../domain/gate-result.ts"
import { maxIterOf } from "../domain/loop.ts"
import type { Registry } from "../plugin/Registry.ts"
import type { Steps } from "../services/program.ts"
import { Redaction } from "../services/Redaction.ts"
import { arranged, withOrigins } from "./approval.ts"
import { type Candidate, compared } from "./candidate.ts"
import { sandboxOf } from "./lab/sandbox.ts"
import { narrated } from "./narrate.ts"
import { resultOf } from "./result.ts"
import { type Rule, type RuleNeeds, type Submission, together } from "./rule.ts"
import { RULES } from "./rules.ts"

export { asksOfBlocked } from "./blocked.ts"

interface Claimed extends Pick<Submission, "now" | "flaky" | "testChanges" | "dispute"> {
  readonly candidate: Candidate
  readonly hasAgent?: boolean
}

const submissionOf = Effect.fnUntraced(function* (
  { hasAgent = true, ...claimed }: Claimed,
  conditions: readonly Condition[],
): Steps<Submission, never> {
  const candidate = yield* Effect.withSpan(compared(claimed.candidate), "read the change")
  const { loop } = candidate
  const earlier = loop.iterations.filter(
    ({ grade, findings, verdict }) => verdict !== "blocked" && (grade !== null || findings.some(isRefusal)),
  )
  const isWithinCaps = capReached(loop, yield* Clock.currentTimeMillis) === null
  const iterationLeft = hasAgent && isWithinCaps && loop.iterations.length + 1 < maxIterOf(loop)
  return { ...claimed, candidate, conditions, hasAgent, iterationLeft, earlier }
})

const applyRules = Effect.fnUntraced(function* (
  claimed: Claimed,
  conditions: readonly Condition[],
  rules: readonly Rule[],
): Steps<GateResult, RuleNeeds | Redaction> {
  const claim = yield* submissionOf(claimed, conditions)
  const { candidate, hasAgent, testChanges } = claim
  const { mask } = yield* Redaction

  let found = together()
  for (const { name, always, apply } of rules) {
    if (found.findings.some(isRefusal) && !always) continue
    const flaky = claim.flaky.union(new Set(found.flaky))
    const ruling = yield* Effect.withSpan(apply({ ...claim, flaky }, found), name)
    const findings = ruling.findings?.map((finding) => ({ ...finding, rule: finding.rule ?? name }))
    found = together(found, { ...ruling, findings })
  }

  const asked = found.findings.some(isRefusal) ? [] : found.items
  const items = hasAgent && asked.length > 0 ? yield* withOrigins(candidate, testChanges, asked) : asked
  const result = resultOf({ ...found, items: arranged(items) }, candidate.loop.approved, mask)
  return { ...result, sandbox: yield* sandboxOf(candidate.loop) }
})

export const gate = (
  claimed: Claimed,
  conditions: readonly Condition[],
  rules: readonly Rule[] = RULES,
): Effect.Effect<GateResult, Failure, RuleNeeds | Redaction | Registry> =>
  narrated(
    claimed.candidate.loop,
    rules.map(({ name }) => name),
    applyRules(claimed, conditions, rules),
  )
