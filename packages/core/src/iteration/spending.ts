/** Stores a loop's time and usage as they pass, so that a crash loses next to none of either. */
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Loop } from "../domain/loop.ts"
import type { Usage } from "../plugin/agent.ts"
import { Storage } from "../services/Storage.ts"

export const MEASURES = ["tokens", "costUsd"] as const
export type Measure = (typeof MEASURES)[number]
export type Spent = Readonly<Record<Measure, number | null>>

const STORE_EVERY = "2 seconds"

/** A second at first, then a tenth of the time so far, up to a minute: a night adds some hundred events. */
const pause = (elapsed: number): number => Math.min(60_000, Math.max(1000, elapsed / 10))

/** Shows that the driver is still alive, for as long as it runs. Only such time counts after a crash. */
export const keepingTime = Effect.fnUntraced(function* (latest: () => Loop): Effect.fn.Return<void, never, Storage> {
  const storage = yield* Storage
  for (let elapsed = 0; ; elapsed += pause(elapsed)) {
    yield* Effect.sleep(pause(elapsed))
    yield* storage.refresh(latest()).pipe(
      Effect.tap((now) =>
        now.driving ? storage.append(now, [{ type: "spent", tokens: null, costUsd: null }]) : Effect.void,
      ),
      Effect.ignore,
    )
  }
})

export interface Meter {
  /** Takes a call's running total. What is no figure is left out. */
  readonly report: (usage: Usage) => void
  readonly total: () => Spent
}

const known = (figure: unknown): number | null =>
  typeof figure === "number" && figure >= 0 && figure < Number.POSITIVE_INFINITY ? figure : null

/** Counts one call's usage toward the loop until the scope ends. */
export const meterFor = Effect.fnUntraced(function* (
  start: Loop,
): Effect.fn.Return<Meter, never, Storage | Scope.Scope> {
  const storage = yield* Storage
  let loop = start
  let total: Spent = { tokens: null, costUsd: null }
  let stored = total
  let estimated = false

  const store = (last: boolean): Effect.Effect<void> =>
    Effect.suspend(() => {
      const now = total
      const added = (measure: Measure): number | null =>
        now[measure] === null || now[measure] === stored[measure] ? null : now[measure] - (stored[measure] ?? 0)
      // An estimate marks the loop only if no exact figure took its place by the end.
      const event = {
        type: "spent",
        tokens: added("tokens"),
        costUsd: added("costUsd"),
        estimated: last && estimated,
      } as const
      if (event.tokens === null && event.costUsd === null && !event.estimated) return Effect.void
      return storage.append(loop, [event]).pipe(
        Effect.flatMap((next) =>
          Effect.sync(() => {
            loop = next
            stored = now
          }),
        ),
        Effect.ignore,
        Effect.uninterruptible,
      )
    })
  yield* Effect.addFinalizer(() => store(true))
  yield* Effect.forkScoped(Effect.forever(Effect.delay(store(false), STORE_EVERY)))

  return {
    report: (usage) => {
      total = { tokens: known(usage.tokens) ?? total.tokens, costUsd: known(usage.costUsd) ?? total.costUsd }
      estimated = usage.estimated === true
    },
    total: () => total,
  }
})

/**
 * What a call that was ended before it gave a figure is taken to have spent: as much as the loop's iterations on average,
 * or with none to go by a third of the cap. Counting nothing would let such calls pass a cap again and again.
 */
export const guessSpent = (loop: Loop, measure: Measure, cap: number | null): number | undefined => {
  const earlier = loop.iterations.flatMap((iteration) => iteration[measure] || [])
  const guess = earlier.length > 0 ? earlier.reduce((sum, one) => sum + one) / earlier.length : cap && cap / 3
  return guess ? (measure === "tokens" ? Math.ceil(guess) : guess) : undefined
}
