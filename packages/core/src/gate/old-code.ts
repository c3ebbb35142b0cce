/** The new tests on the starting code: one run, which the proof and the facts about changed tests share. */
import * as Effect from "effect/Effect"
import type { Failure } from "../domain/errors.ts"
import type { HarnessChange } from "../plugin/toolchain.ts"
import type { Toolchain } from "../services/Toolchain.ts"
import type { Run } from "./candidate.ts"
import { overlay, suitesOf } from "./harness.ts"
import type { Submission } from "./rule.ts"

/** The changed tests and settings, with any new file that a runner found tests in, whatever its name. */
export const newHarness = ({ candidate, now }: Submission): HarnessChange[] => {
  const known = candidate.comparison.harness()
  const sorted = new Set(known.map(({ path }) => path))
  const reported = new Set(now.outcomes.flatMap(({ evidence }) => evidence.tests?.map(({ file }) => file) ?? []))
  const unnamed = candidate.comparison.changes
    .filter(({ path, kind }) => kind === "added" && reported.has(path) && !sorted.has(path))
    .map(({ path }): HarnessChange => ({ path, role: "test" }))
  return [...known.filter(({ unsure }) => !unsure), ...unnamed]
}

/** Undefined when there is nothing to learn: no suite, no changed test, or no changed code. */
export const onOldCode = Effect.fnUntraced(function* (
  at: Submission,
): Effect.fn.Return<Run | undefined, Failure, Toolchain> {
  const { candidate } = at
  const harness = newHarness(at)
  const codeChanged = candidate.comparison.changes.length > harness.filter(({ mixed }) => !mixed).length
  if (harness.length === 0 || !codeChanged) return undefined
  const suites = (yield* suitesOf(candidate)).map(({ source }) => source)
  if (suites.length === 0) return undefined
  const plan = { tree: candidate.loop.origin.tree, overlay: overlay(candidate, harness, "after") }
  return yield* candidate.replayOnce(suites, plan)
})
