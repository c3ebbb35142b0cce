/** For an agent that says `blocked`: the changes to starting files that a person may have to allow. */
import * as Effect from "effect/Effect"
import type { Failure } from "../domain/errors.ts"
import type { Refusal } from "../domain/gate-result.ts"
import { someOf } from "../domain/text.ts"
import { messages } from "../words/messages.ts"
import { type Candidate, compared } from "./candidate.ts"
import { guardedChanges, isAdded } from "./harness.ts"
import { allowing } from "./rule.ts"

export const asksOfBlocked = (given: Candidate): Effect.Effect<Refusal[], Failure> =>
  Effect.map(compared(given), (candidate) => {
    const all = guardedChanges(candidate).flatMap(({ path, unsure }) => (unsure ? [] : path))
    const edited = all.filter((path) => !isAdded(candidate, path))
    const text = messages(candidate.loop.contract.lang).refusal.testsChanged(someOf(edited, 10))
    return edited.length > 0 ? [{ text, flags: allowing(all) }] : []
  })
