/** A test may have failed at the start by chance, or because of what a database held. Then the starting code passes it too. */
import * as Effect from "effect/Effect"
import type { Steps } from "../../services/program.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import { type Mended, mendedSinceStart } from "../observe/mended.ts"
import { passingTests } from "../observe/new-tests.ts"
import type { RuleNeeds, Submission } from "../rule.ts"

/** What was mended, less the tests that are seen to pass on the starting code. Where that cannot be tried, the baseline stands. */
export const reallyMended = Effect.fnUntraced(function* (claim: Submission): Steps<Mended, RuleNeeds> {
  const { lab, comparison } = claim.candidate
  const { isLockfile } = yield* Toolchain
  const mended = yield* mendedSinceStart(claim)
  // The starting code would run on the new dependencies, which may be the very fix.
  if (mended.tests.length === 0 || comparison.changes.some(({ path }) => isLockfile(path))) return mended
  const labels = new Set(mended.tests)
  const select = (yield* passingTests(claim)).filter(({ label }) => labels.has(label))
  if (select.length === 0) return mended
  const { passed } = yield* lab.run({ code: "start", select })
  const stillFailing = (some: readonly string[]): string[] => some.filter((label) => !passed.has(label))
  return { ...mended, shown: stillFailing(mended.shown), tests: stillFailing(mended.tests) }
}, Effect.withSpan("mended tests"))
