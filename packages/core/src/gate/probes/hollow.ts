/** Which functions the new tests would not miss. Functions that they call by name are probed first. */
import * as Effect from "effect/Effect"
import type { StorageError } from "../../domain/errors.ts"
import type { Probe } from "../../plugin/probe.ts"
import type { Mutation } from "../../plugin/syntax.ts"
import type { ChangedCode } from "./changed-code.ts"
import type { NewTest } from "./new-tests.ts"
import type { Prober, Tried } from "./prober.ts"
import type { OnStartingCode } from "./starting-code.ts"
import { calledAs, type Target } from "./targets.ts"

type Steps<A> = Effect.fn.Return<A, StorageError>

const MOST_FINER = 3

interface Verdict {
  readonly target: Target
  /** The tests that noticed it broken. */
  readonly caughtBy: ReadonlySet<string>
  /** Set when it could be broken altogether, or in all that is new about it, with no test failing. */
  readonly missed?: Probe
}

export interface Probed {
  /** The tests that noticed some probe. */
  readonly noticing: ReadonlySet<string>
  readonly hollow: readonly Probe[]
}

const callers = (tests: readonly NewTest[], target: Target): NewTest[] =>
  tests.filter(({ words }) => words.has(calledAs(target)))

const catchers = (verdicts: readonly Verdict[]): Set<string> =>
  new Set(verdicts.flatMap(({ caughtBy }) => [...caughtBy]))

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
const judge = Effect.fnUntraced(function* (prober: Prober, target: Target, closely = false): Steps<Verdict> {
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

/** A name can mislead: `get` may be another type's method. So this asks whether the tests run the function. */
const reallyRun = Effect.fnUntraced(function* (prober: Prober, verdicts: readonly Verdict[]): Steps<Probe[]> {
  const isCertain = ({ name, state }: Target): boolean => state === "new" && !name.includes(".")
  const unreached = yield* prober.unreached(verdicts.map(({ target }) => target).filter((one) => !isCertain(one)))
  return verdicts.flatMap(({ target, missed }) =>
    missed && !unreached.includes(target) && (isCertain(target) || !prober.wasCutShort()) ? missed : [],
  )
})

/** A function that returns nothing may be there to set up or tidy, in a test that is about something else. */
const isBeside = (tests: readonly NewTest[], target: Target, noticing: ReadonlySet<string>): boolean =>
  callers(tests, target).some(({ label }) => noticing.has(label))

/** An edited function needs no probe where the starting code has served as one. */
export const probeChange = Effect.fnUntraced(function* (
  prober: Prober,
  tests: readonly NewTest[],
  { functions, values }: ChangedCode,
  { failing, explained }: OnStartingCode,
): Steps<Probed> {
  const unexplained = failing.length > 0 && explained.length === 0
  const isOpen = ({ state }: Target): boolean => state === "new" || explained.length < failing.length
  const breakable = functions.filter((target) => target.whole.length > 0 && isOpen(target))
  const ordered = breakable.toSorted((a, b) => Number(b.state === "new") - Number(a.state === "new"))
  const matters = ({ state }: Target): boolean => state === "new" || unexplained
  const named = ordered.filter((target) => callers(tests, target).length > 0)
  const verdicts = yield* Effect.forEach(named, (one) => judge(prober, one, one.state === "edited" && unexplained))

  const isSettled = (): boolean => catchers(verdicts).size > 0
  const others = isSettled() ? [] : ordered.filter((target) => !named.includes(target) && matters(target))
  const unreached = others.length > 1 ? yield* prober.unreached(others) : []
  for (const target of [...others.filter((one) => !unreached.includes(one)), ...(unexplained ? values : [])])
    if (!isSettled()) verdicts.push(yield* judge(prober, target))

  const noticing = catchers(verdicts)
  const suspects = verdicts.filter(({ target, missed }) => {
    if (!missed || noticing.size === 0) return missed && matters(target)
    const givesValue = target.whole.some(({ returns }) => returns !== undefined)
    return target.state === "new" && named.includes(target) && (givesValue || !isBeside(tests, target, noticing))
  })
  return { noticing, hollow: yield* reallyRun(prober, suspects) }
})

/** For new tests of unchanged code. Unless `each` is set, one probe that they notice settles it. */
export const probeSubjects = Effect.fnUntraced(function* (
  prober: Prober,
  tests: readonly NewTest[],
  subjects: readonly Target[],
  each: boolean,
): Steps<Probed> {
  const verdicts: Verdict[] = []
  for (const target of subjects) if (each || catchers(verdicts).size === 0) verdicts.push(yield* judge(prober, target))
  const noticing = catchers(verdicts)
  const suspects = verdicts.filter(({ target, missed }) => missed && !isBeside(tests, target, noticing))
  return { noticing, hollow: each || noticing.size === 0 ? yield* reallyRun(prober, suspects) : [] }
})
