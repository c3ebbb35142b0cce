/** What calls spend, and how that counts toward a loop's caps. */
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Loop } from "../../domain/loop.ts"
import type { Usage } from "../../plugin/agent.ts"
import { onClose } from "../on-close.ts"
import { Storage } from "../Storage.ts"

export const MEASURES = ["tokens", "costUsd"] as const
export type Measure = (typeof MEASURES)[number]

const STORE_EVERY_MS = 2000

const isFigure = (value: unknown): value is number => typeof value === "number" && value >= 0 && value < Infinity

/** A measure that none of them gives is left out, and so is anything that is no figure. */
export const sum = (usages: readonly Usage[]): Usage => {
  const total: { tokens?: number; costUsd?: number } = {}
  for (const measure of MEASURES) {
    const figures = usages.map((usage) => usage[measure]).filter(isFigure)
    if (figures.length > 0) total[measure] = figures.reduce((a, b) => a + b)
  }
  return usages.some(({ estimated }) => estimated === true) ? { ...total, estimated: true } : total
}

export interface Meter {
  /** Takes a running total. A measure that it leaves out keeps its last figure. */
  readonly report: (usage: Usage) => void
  readonly total: () => Usage
}

export const newMeter = (): Meter => {
  let total: Usage = {}
  return {
    report: (usage) => {
      const { estimated: _, ...figures } = total
      total = { ...figures, ...sum([usage]) }
    },
    total: () => total,
  }
}

/** What is left of a budget. A measure with no cap stays undefined. */
export const minus = (budget: Usage, spent: Usage): Usage => {
  const left = (measure: Measure): number | undefined => {
    const cap = budget[measure]
    return cap === undefined ? undefined : cap - (spent[measure] ?? 0)
  }
  return { tokens: left("tokens"), costUsd: left("costUsd") }
}

/** An estimated cost does not count: it may be too high, and the exact one may still come. */
export const exhausts = (spent: Usage, budget: Usage): boolean => {
  const left = minus(budget, spent)
  const isUsedUp = (measure: Measure): boolean => (left[measure] ?? Infinity) <= 0
  return isUsedUp("tokens") || (!spent.estimated && isUsedUp("costUsd"))
}

const capsOf = ({ driver }: Loop): Usage => ({
  tokens: driver?.maxTokens || undefined,
  costUsd: driver?.maxCost || undefined,
})

export const budgetLeft = (loop: Loop): Usage =>
  minus(capsOf(loop), { tokens: loop.tokens ?? 0, costUsd: loop.costUsd ?? 0 })

/** Stores a running total as it grows and when the scope ends, so that a crash loses next to none of it. */
export const countToward = Effect.fnUntraced(function* (
  known: Loop,
  total: () => Usage,
): Effect.fn.Return<void, never, Storage | Scope.Scope> {
  // A loop that is not stored, as in `check --base`, has no budget to count toward.
  if (known.seq === 0) return
  const storage = yield* Storage
  let loop = known
  let stored: Usage = {}

  const store = (isLast: boolean): Effect.Effect<void> => {
    const now = total()
    const added = (measure: Measure): number | null => {
      const figure = now[measure]
      return figure === undefined || figure === stored[measure] ? null : figure - (stored[measure] ?? 0)
    }
    const tokens = added("tokens")
    const costUsd = added("costUsd")
    // An estimate marks the loop only if no exact figure took its place by the end.
    const estimated = isLast && now.estimated === true
    if (tokens === null && costUsd === null && !estimated) return Effect.void
    return Effect.match(storage.append(loop, [{ type: "spent", tokens, costUsd, estimated }]), {
      // The next time stores this part too.
      onFailure: () => {},
      onSuccess: (after) => {
        loop = after
        stored = now
      },
    })
  }
  let timer: Timer | undefined
  yield* onClose(() => {
    clearInterval(timer)
    return store(true)
  })
  timer = setInterval(() => Effect.runFork(store(false)), STORE_EVERY_MS)
})

/**
 * What a call that was ended before it gave a figure is taken to have spent: as much as the loop's iterations on average,
 * or with none to go by a third of the cap. Counting nothing would let such calls pass a cap again and again.
 */
export const guessSpent = (loop: Loop, measure: Measure): number | undefined => {
  const earlier = loop.iterations.flatMap((iteration) => iteration[measure] || [])
  const cap = capsOf(loop)[measure] ?? 0
  const guess = earlier.length > 0 ? earlier.reduce((a, b) => a + b) / earlier.length : cap / 3
  if (guess === 0) return undefined
  return measure === "tokens" ? Math.ceil(guess) : guess
}
