import * as Effect from "effect/Effect"
import type { Failure } from "../domain/errors.ts"
import { stateOf } from "../domain/view.ts"
import { findLoop, type LoopRef } from "../loop/find.ts"
import type { LoopView } from "../plugin/view.ts"
import { describe } from "../services/describe.ts"
import type { Redaction } from "../services/Redaction.ts"
import { Storage, type Summary } from "../services/Storage.ts"
import type { Listed } from "./results.ts"

export { isStale } from "../services/reporting/stale.ts"

export const status = (ref?: LoopRef): Effect.Effect<LoopView, Failure, Redaction | Storage> =>
  Effect.flatMap(findLoop(ref), describe)

const listed = (storage: Storage["Service"], summary: Summary): Listed => {
  const { id, title, finishReason, proof, iterations, maxIter, updatedAt, attentionCount, awaitsApproval } = summary
  const state = stateOf(summary.phase, () => storage.isHeld(summary.folder))
  return {
    id,
    title,
    state,
    finishReason,
    proof,
    branch: summary.git ? `loop/${id}` : null,
    iterationCount: iterations,
    currentIteration: state === "running" || state === "waiting" ? iterations + 1 : null,
    maxIter,
    updatedAt,
    attentionCount,
    awaitsApproval,
    discarded: summary.discarded,
  }
}

export const hasPlans: Effect.Effect<boolean, Failure, Storage> = Storage.use(({ plans }) =>
  Effect.map(plans.ids(), (ids) => ids.length > 0),
)

/** The loops, newest first. With `latest`, only that many and every unfinished one. */
export const list = Effect.fnUntraced(function* (latest?: number): Effect.fn.Return<Listed[], Failure, Storage> {
  const storage = yield* Storage
  const newest = yield* storage.list({ limit: latest })
  const unfinished = latest === undefined ? [] : yield* storage.list({ unfinished: true })
  const older = unfinished.filter(({ id }) => !newest.some((loop) => loop.id === id))
  return [...newest, ...older].map((summary) => listed(storage, summary))
})
