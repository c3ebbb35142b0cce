/** Whether the tests notice that one function is broken. */
import * as Effect from "effect/Effect"
import type { StorageError } from "../../domain/errors.ts"
import type { Probe } from "../../plugin/probe.ts"
import type { Mutation } from "../../plugin/syntax.ts"
import type { NewTest } from "./new-tests.ts"
import type { Prober, Tried } from "./prober.ts"
import type { Target } from "./targets.ts"

export type Steps<A> = Effect.fn.Return<A, StorageError>

const MOST_FINER = 3

export interface Verdict {
  readonly target: Target
  /** The tests that noticed it broken. */
  readonly caughtBy: ReadonlySet<string>
  /** Set when it could be broken altogether, or in all that is new about it, with no test failing. */
  readonly missed?: Probe
}

const untilNoticed = Effect.fnUntraced(function* (
  prober: Prober,
  target: Target,
  mutations: readonly Mutation[],
): Steps<Tried[]> {
  const tried: Tried[] = []
  for (const mutation of mutations.slice(0, MOST_FINER)) {
    const result = yield* prober.probe(target, mutation)
    if (result) tried.push(result)
    if (!result || result.outcome === "noticed") break
  }
  return tried
})

/**
 * Finer probes never make up for a missed body: a guard that is turned round crashes even a test that asserts nothing.
 * With `closely`, the tests must also notice one of the function's changed conditions.
 */
export const judge = Effect.fnUntraced(function* (prober: Prober, target: Target, closely = false): Steps<Verdict> {
  const whole = yield* Effect.forEach(target.whole, (mutation) => prober.probe(target, mutation))
  const failed = (tried: readonly (Tried | undefined)[]): Set<string> =>
    new Set(tried.flatMap((one) => [...(one?.failed ?? [])]))
  if (whole[0] && whole.every((one) => one?.outcome === "unnoticed"))
    return { target, caughtBy: new Set(), missed: whole[0] }
  if (failed(whole).size === 0) return { target, caughtBy: failed(yield* untilNoticed(prober, target, target.finer)) }
  if (!closely || target.finer[0]?.kind !== "negate") return { target, caughtBy: failed(whole) }
  const finer = yield* untilNoticed(
    prober,
    target,
    target.finer.filter(({ kind }) => kind !== "swap"),
  )
  const isMissed = !prober.wasCutShort() && finer.every(({ outcome }) => outcome === "unnoticed")
  return isMissed
    ? { target, caughtBy: new Set(), missed: finer[0] }
    : { target, caughtBy: failed([...whole, ...finer]) }
})

/** This only decides whether more probes are worth their time. */
const ASKS_FOR_A_TYPE = /\btype\b|typeof|instance|isArray|greater| >=? /i

/** A test of the type alone notices a constant of any other type, so the other types get their turn. */
export const byType = Effect.fnUntraced(function* (
  prober: Prober,
  tests: readonly NewTest[],
  verdict: Verdict,
): Steps<Verdict> {
  const { target, caughtBy } = verdict
  const noticing = tests.filter(({ label }) => caughtBy.has(label))
  if (noticing.length === 0 || !noticing.every(({ text }) => ASKS_FOR_A_TYPE.test(text))) return verdict
  for (const mutation of target.spares) {
    const missed = yield* prober.probe(target, mutation)
    if (missed?.outcome === "unnoticed") return { target, caughtBy: new Set(), missed }
  }
  return verdict
})
