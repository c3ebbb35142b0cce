/** The checks that the agent never sees. Nothing of them leaves this file but whether they all passed. */
import * as Effect from "effect/Effect"
import { doubt, refusal } from "../../domain/findings/finding.ts"
import type { Steps } from "../../services/program.ts"
import { Verification } from "../../services/Verification.ts"
import { askedAbout, type Replayed, replayLateChecks } from "../experiments/put-back.ts"
import { guardedChanges } from "../harness.ts"
import { strayFiles } from "../observe/ignored.ts"
import { type Rule, type RuleNeeds, type Ruling, rule, type Submission } from "../rule.ts"

const observe = Effect.fnUntraced(function* (claim: Submission): Steps<Replayed["result"], RuleNeeds> {
  const { candidate, now } = claim
  const sources = (yield* Verification).holdouts(candidate.loop)
  if (sources.length === 0) return "hold"
  const stray = yield* strayFiles(candidate, now.startedAt)
  const here = yield* candidate.lab.here(sources, { quiet: true })
  yield* candidate.settle
  if (here.outcomes.some(({ evidence }) => evidence.status !== "pass")) return "fail"

  // They run again on the starting scripts and ignored files, so that editing one of theirs does not help. What the
  // person is asked about stays, or a renamed function would fail every holdout that shares a helper.
  const asked = yield* askedAbout(claim)
  const changes = guardedChanges(candidate).filter(({ path, unsure }) => !unsure && !asked.has(path))
  if (changes.length + stray.length === 0) return "hold"
  return (yield* replayLateChecks(claim, sources, { tests: changes })).result
})

export const judge = (result: Replayed["result"]): Ruling => {
  if (result === "hold") return {}
  return {
    findings: [
      result === "fail" ? refusal("holdout-fails", {}) : doubt("no-clean-checkout", { failing: ["--holdout"] }),
    ],
  }
}

export const holdouts: Rule = rule({ name: "holdouts", observe, judge })
