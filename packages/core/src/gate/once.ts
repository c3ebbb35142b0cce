/** An observation that several rules share. */
import * as Effect from "effect/Effect"
import type { Submission } from "./rule.ts"

/** It is worked out once for a claim, whoever asks, and its time is shown under `name`. */
export const once = <A, E, R>(
  name: string,
  observe: (submission: Submission) => Effect.Effect<A, E, R>,
): ((submission: Submission) => Effect.Effect<A, E, R>) => {
  const known = new WeakMap<Submission["now"], Effect.Effect<A, E, R>>()
  return (submission) =>
    known.getOrInsertComputed(submission.now, () => {
      const observing = Effect.suspend(() => observe(submission))
      return Effect.runSync(Effect.cached(Effect.withSpan(observing, name)))
    })
}
