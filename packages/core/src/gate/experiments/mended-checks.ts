/** A check that names no test, and failed at the start, may pass now for what was done to a database or a server. */
import * as Effect from "effect/Effect"
import type { Source } from "../../plugin/source.ts"
import type { Steps } from "../../services/program.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import { suitesOf } from "../harness.ts"
import { evidenceOf } from "../lab/results.ts"
import { mendedSinceStart } from "../observe/mended.ts"
import { examineNewTests } from "../probes/examine.ts"
import type { RuleNeeds, Submission } from "../rule.ts"
import { reallyMended } from "./mended-tests.ts"

/** Those that run code, and count as mended with no test of theirs to show for it. */
const mendedAsAWhole = Effect.fnUntraced(function* (claim: Submission): Steps<Source[], RuleNeeds> {
  const { shown, byMeasure } = yield* mendedSinceStart(claim)
  if (!byMeasure) return []
  const sources = (yield* suitesOf(claim.candidate)).flatMap(({ source }) =>
    shown.includes(source.name) ? source : [],
  )
  const scripts = sources.filter(({ name }) => !evidenceOf(claim.now, name).tests)
  if (scripts.length === sources.length) return scripts
  const failOnStart = [...(yield* reallyMended(claim)).tests, ...(yield* examineNewTests(claim)).proving]
  return failOnStart.length > 0 ? scripts : sources
})

/** The names of those that the starting code passes now, twice over. The lab also notes which of them need a server. */
export const mendedFromOutside = Effect.fnUntraced(function* (claim: Submission): Steps<string[], RuleNeeds> {
  const { lab, comparison } = claim.candidate
  const { isLockfile } = yield* Toolchain
  let sources = yield* mendedAsAWhole(claim)
  // The starting code would run on the new dependencies, which may be the very fix.
  if (sources.length > 0 && comparison.changes.some(({ path }) => isLockfile(path)))
    return yield* Effect.as(lab.run({ sources }), [])
  for (let attempt = 1; attempt <= 2 && sources.length > 0; attempt++) {
    const run = yield* lab.run({ code: "start", sources, attempt })
    sources = sources.filter(({ name }) => evidenceOf(run, name).status === "pass")
  }
  return sources.map(({ name }) => name)
}, Effect.withSpan("mended checks"))
