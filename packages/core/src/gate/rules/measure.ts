/** With `--measure`, the number must meet `--target` beyond its noise. */
import * as Effect from "effect/Effect"
import { checkOf } from "../../domain/check.ts"
import { doubt, refusal } from "../../domain/findings/finding.ts"
import { meets } from "../../domain/measurement.ts"
import type { Lang } from "../../plugin/exec.ts"
import type { Evidence } from "../../plugin/source.ts"
import { figures, troubleIn } from "../../words/findings/measure.ts"
import { isTrouble, type Measured, type Measurement, measurement, mediansOf } from "../experiments/measure.ts"
import { type Rule, type Ruling, rule } from "../rule.ts"

interface Facts {
  readonly measurement: Measurement | undefined
  readonly lang: Lang
}

const evidenceOf = (measured: Measured, lang: Lang): Evidence => {
  const { verdict, target, unit, pairs } = measured
  const { start, result } = mediansOf(measured)
  const hits = pairs.filter((pair) => meets(target, pair)).length
  const limit = target.unit === "x" ? target.amount * start : target.amount
  return {
    status: verdict === "met" ? "pass" : "fail",
    summary: figures({ start, result, unit, target, runs: pairs.length, hits, isNoisy: verdict === "noisy" })[lang],
    metrics: { start, value: result, target: limit, runs: pairs.length },
    score: target.comparison.startsWith("<") ? 0 - result : result,
  }
}

export const judge = ({ measurement, lang }: Facts): Ruling => {
  if (!measurement) return {}
  const { source, found, putBack, restsOn } = measurement
  const evidence: Evidence = isTrouble(found)
    ? { status: "error", summary: troubleIn(found)[lang] }
    : evidenceOf(found, lang)
  const claimChecks = [checkOf({ source, evidence })]
  if (evidence.status === "pass")
    return { claimChecks, findings: restsOn.length > 0 ? [doubt("gain-may-be-in-helper", { files: restsOn })] : [] }
  const isNoisy = !isTrouble(found) && found.verdict === "noisy"
  const data = { command: source.command ?? "", summary: evidence.summary, putBack, isNoisy }
  return { claimChecks, findings: [refusal("target-not-met", data)] }
}

export const measure: Rule = rule({
  name: "measure",
  observe: (claim) =>
    Effect.map(measurement(claim), (found) => ({ measurement: found, lang: claim.candidate.loop.contract.lang })),
  judge,
})
