/** A run that stopped early proves nothing, and what a check could not see is said. */
import * as Effect from "effect/Effect"
import { attention, doubt } from "../../domain/findings/finding.ts"
import { unique } from "../../domain/text.ts"
import type { Run } from "../candidate.ts"
import { type Rule, type Ruling, rule } from "../rule.ts"

export const judge = (checks: Run["outcomes"]): Ruling => ({
  findings: checks
    .filter(({ source }) => !source.advisory)
    .flatMap(({ source: { name: check }, evidence: { incomplete, caveats = [] } }) => [
      ...(incomplete === undefined ? [] : [doubt("stopped-early", { check, why: incomplete })]),
      ...unique(caveats).map((text) => attention("caveat", { check, text })),
    ]),
})

export const wholeRuns: Rule = rule({ name: "whole-runs", observe: ({ now }) => Effect.succeed(now.outcomes), judge })
