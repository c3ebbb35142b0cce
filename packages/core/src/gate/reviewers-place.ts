/** The scratch checkout in which a reviewer reads. */
import * as Effect from "effect/Effect"
import type { ChangeSet, HarnessChange } from "../plugin/toolchain.ts"
import type { Program } from "../services/program.ts"
import type { Place } from "../services/Shell.ts"
import { Toolchain } from "../services/Toolchain.ts"
import { isAdded, overlay } from "./harness.ts"
import type { Submission } from "./rule.ts"

/** It holds the work, but for the scripts behind `--review-cmd`: the agent does not get to rewrite its reviewer. */
export const reviewersPlace = Effect.fnUntraced(function* ({ candidate }: Submission): Program<Place> {
  const { id, iterations, contract } = candidate.loop
  const { harness } = yield* Toolchain
  const judging = (changes: ChangeSet, commands: readonly string[]): HarnessChange[] =>
    harness({ ...changes, commands }).filter(({ path, unsure }) => !unsure && !isAdded(candidate, path))
  const scriptsOf = (command: string, changes: ChangeSet): HarnessChange[] => {
    const anyway = new Set(judging(changes, []).map(({ path }) => path))
    return judging(changes, [command]).filter(({ path }) => !anyway.has(path))
  }
  const { reviewCmd } = contract
  const scripts = reviewCmd ? yield* candidate.comparison.ask((changes) => scriptsOf(reviewCmd, changes)) : []
  const { cwd, env } = yield* candidate.checkout({ overlay: overlay(candidate, scripts, "before") })
  // These mark it as a headless agent, which `approve` and `resume` refuse.
  return { cwd, env: { ...env, HERMES_LOOP_ID: id, HERMES_ITERATION: String(iterations.length + 1) } }
})
