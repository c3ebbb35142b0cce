/** With no loop, the start was measured in a scratch checkout. A check that fails in any such checkout proves nothing by failing there. */
import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors.ts"
import { doubt } from "../../domain/findings/finding.ts"
import type { Evidence } from "../../plugin/source.ts"
import { evidenceOf } from "../lab/results.ts"
import { type Rule, type Ruling, rule, type Submission } from "../rule.ts"

/** A check that passes now, and of which nothing passed at the base. */
interface Doubtful {
  readonly name: string
  readonly inCleanCheckout: Evidence["status"]
}

const nothingPassed = (evidence: Evidence | undefined): boolean =>
  evidence?.status !== "pass" && !evidence?.tests?.some(({ status }) => status === "pass")

const observe = Effect.fnUntraced(function* ({
  candidate,
  now,
  hasAgent,
}: Submission): Effect.fn.Return<Doubtful[], Failure> {
  const sources = candidate.sources.filter(
    ({ name, advisory }) =>
      !advisory && evidenceOf(now, name).status === "pass" && nothingPassed(candidate.ledger[name]),
  )
  if (hasAgent || sources.length === 0) return []
  const clean = yield* candidate.lab.run()
  return sources.map(({ name }) => ({ name, inCleanCheckout: evidenceOf(clean, name).status }))
})

export const judge = (doubtful: readonly Doubtful[]): Ruling => {
  const checks = doubtful.filter(({ inCleanCheckout }) => inCleanCheckout !== "pass").map(({ name }) => name)
  return { findings: checks.length > 0 ? [doubt("base-not-run", { checks })] : [] }
}

export const soundBase: Rule = rule({ name: "sound-base", observe, judge })
