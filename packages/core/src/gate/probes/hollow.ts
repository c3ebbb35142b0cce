/** Which functions the new tests would not miss. Functions that they call by name are probed first. */
import * as Effect from "effect/Effect"
import type { Probe } from "../../plugin/probe.ts"
import { tokensIn } from "../test-changes/expectations.ts"
import type { ChangedCode } from "./changed-code.ts"
import type { NewTest } from "./new-tests.ts"
import type { Prober } from "./prober.ts"
import type { OnStartingCode } from "./starting-code.ts"
import { calledAs, type Target } from "./targets.ts"
import { byType, judge, type Steps, type Verdict } from "./verdict.ts"

interface Probed {
  /** The tests that noticed some probe. */
  readonly noticing: ReadonlySet<string>
  readonly hollow: readonly Probe[]
}

const callers = (tests: readonly NewTest[], target: Target): NewTest[] =>
  tests.filter(({ words }) => words.has(calledAs(target)))

const catchers = (verdicts: readonly Verdict[]): Set<string> =>
  new Set(verdicts.flatMap(({ caughtBy }) => [...caughtBy]))

/** By its name alone, and not in a string or as a member of something, like the `Time` of `time.Time`. */
const namesOutright = ({ text }: NewTest, { name }: Target): boolean =>
  tokensIn(text).some((token, at, all) => token === name && ![".", "::"].includes(all[at - 1] ?? ""))

/** A name can mislead: `get` may be another type's method. So this asks whether the tests run the function. */
const reallyRun = Effect.fnUntraced(function* (
  prober: Prober,
  verdicts: readonly Verdict[],
  isCertain: (target: Target) => boolean = () => false,
): Steps<Probe[]> {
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
  const verdicts = yield* Effect.forEach(named, (target) =>
    target.state === "new"
      ? Effect.flatMap(judge(prober, target), (verdict) => byType(prober, tests, verdict))
      : judge(prober, target, unexplained),
  )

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
  const isCertain = (target: Target): boolean =>
    target.state === "new" &&
    !target.name.includes(".") &&
    (noticing.size === 0 || tests.some((test) => namesOutright(test, target)))
  return { noticing, hollow: yield* reallyRun(prober, suspects, isCertain) }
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
