/** A plan's budgets cover all its tasks. Each loop gets a cap of its own out of what is left. */

import type { Driver } from "../../domain/contract.ts"
import type { Ending } from "../../domain/events.ts"
import type { Loop } from "../../domain/loop.ts"
import { planWords } from "../../words/plan.ts"
import { type Plan, secondsDriven } from "./plan.ts"
import { type Loops, spentBy } from "./standing.ts"

const BUDGETS = [
  { key: "maxTime", flag: "--max-time", measure: "seconds" },
  { key: "maxCost", flag: "--max-cost", measure: "costUsd" },
  { key: "maxTokens", flag: "--max-tokens", measure: "tokens" },
] as const
type Budget = (typeof BUDGETS)[number]

/** Zero is no cap. */
export type Caps = Readonly<Record<Budget["key"], number>>

/** A loop that is at work, or is about to be, with the caps that it was given. */
export interface Working {
  readonly caps: Caps
  readonly loop: string | undefined
}

const usedOf = ({ measure }: Budget, plan: Plan, loops: Loops, now: number): number =>
  measure === "seconds" ? plan.seconds + secondsDriven(plan, now) : (spentBy(loops.values(), measure) ?? 0)

const overBudget = (plan: Plan, flag: string, cap: number, used: number): Ending => ({
  reason: "budget",
  detail: planWords(plan.lang).budget(flag, cap),
  flags: [flag, String(Number((cap + Math.max(cap, used)).toPrecision(3)))],
})

/** `early` is the ending of a loop that gave up on a usage limit, since waiting for it would pass the plan's time. */
export const budgetEnding = (plan: Plan, driver: Driver, loops: Loops, now: number, early?: Ending): Ending | null => {
  for (const budget of BUDGETS) {
    const cap = driver[budget.key]
    const used = usedOf(budget, plan, loops, now)
    // Sums of shares are not exact, and a rounding error is no budget.
    if (cap && used >= cap - 1e-9) return overBudget(plan, budget.flag, cap, used)
  }
  if (!early || !driver.maxTime) return null
  return { ...overBudget(plan, "--max-time", driver.maxTime, Number(early.flags[1]) || 0), detail: early.detail }
}

interface Moment {
  readonly plan: Plan
  readonly driver: Driver
  readonly loops: Loops
  readonly now: number
}

/**
 * Time passes for all loops at once. Money and tokens that no working loop may still spend are split evenly among the
 * `starting` loops, so that loops side by side cannot pass a budget together.
 */
export const capsFor = (
  { plan, driver, loops, now }: Moment,
  loop: Loop | undefined,
  working: readonly Working[],
  starting: number,
): Caps => {
  const capOf = (budget: Budget): number => {
    const cap = driver[budget.key]
    const { key, measure } = budget
    if (!cap) return 0
    const left = cap - usedOf(budget, plan, loops, now)
    const promised = working.reduce((sum, one) => sum + one.caps[key] - (loops.get(one.loop ?? "")?.[measure] ?? 0), 0)
    const share = measure === "seconds" ? left : (left - promised) / starting
    const own = (loop?.[measure] ?? 0) + Math.max(share, Number.EPSILON)
    return measure === "tokens" ? Math.ceil(own) : own
  }
  return { maxTime: capOf(BUDGETS[0]), maxCost: capOf(BUDGETS[1]), maxTokens: capOf(BUDGETS[2]) }
}
