/** Which of the files that git ignores the loop has changed. */
import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors.ts"
import type { Candidate } from "../candidate.ts"

/** File times lag the clock by up to a tick, so a check's own first write can seem to precede it. */
const CLOCK_TICK_MS = 5

export const precedes = (fileTime: number, startedAt: number): boolean => fileTime < startedAt - CLOCK_TICK_MS

/** Changed files outside the content, less those that a run which began at `startedAt` wrote itself. */
export const changedIgnored = (candidate: Candidate, startedAt: number): Effect.Effect<string[], Failure> =>
  Effect.map(candidate.ignored, ({ changed, irreversible, files }) =>
    [...changed, ...irreversible].filter((path) => precedes(files.get(path)?.changedAt ?? 0, startedAt)),
  )

/** Those of them that a clean checkout would do without. */
export const strayFiles = Effect.fnUntraced(function* (
  candidate: Candidate,
  startedAt: number,
): Effect.fn.Return<string[], Failure> {
  if (!candidate.loop.origin.git) return []
  const { irreversible } = yield* candidate.ignored
  return (yield* changedIgnored(candidate, startedAt)).filter(
    (path) => !candidate.allowed(path) && !irreversible.includes(path),
  )
})
