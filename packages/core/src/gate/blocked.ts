/** For an agent that says `blocked`: the changes to starting files that a person may have to allow. */
import * as Effect from "effect/Effect"
import type { Failure } from "../domain/errors.ts"
import { type Finding, refusal } from "../domain/findings/finding.ts"
import { type Candidate, compared } from "./candidate.ts"
import { guardedChanges, isAdded } from "./harness.ts"
import { allowing } from "./rule.ts"

export const asksOfBlocked = (given: Candidate): Effect.Effect<Finding[], Failure> =>
  Effect.map(compared(given), (candidate) => {
    const all = guardedChanges(candidate).flatMap(({ path, unsure }) => (unsure ? [] : path))
    const files = all.filter((path) => !isAdded(candidate, path))
    return files.length > 0 ? [refusal("tests-changed", { files }, { flags: allowing(all) })] : []
  })
