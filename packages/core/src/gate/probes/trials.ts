/** Which probes to try next, and what the ones so far have shown. Tests are given by their labels. */
import type { StoredProbe } from "../../domain/probe.ts"
import { type Break, breakageOf, type Target } from "./breaks.ts"

export interface Attempt {
  readonly broken: Break
  readonly outcome: StoredProbe["outcome"]
  readonly failed: ReadonlySet<string>
}

/** The probing of one target. */
export interface Trial {
  readonly target: Target
  /** The tests that run it. No other can notice. */
  readonly tests: ReadonlySet<string>
  /** Whether one of them calls it itself, and not through other code. */
  readonly isCalled: boolean
  readonly attempts: readonly Attempt[]
  /** It shared a run that told nothing, perhaps because another probe did not compile. */
  readonly alone?: boolean
}

/** What the probes are to find out. */
export interface Question {
  /** The tests fail on the starting code, perhaps only for want of a name, so they must notice what changed. */
  readonly needsProof: boolean
  /** Each of these must notice a probe itself, as when a condition rests on it. */
  readonly named: ReadonlySet<string>
  /** These assert no more than a type. */
  readonly askForType: ReadonlySet<string>
}

export interface Step {
  readonly trial: Trial
  readonly broken: Break
}

const MOST_FINER = 3
const MOST_NAMED = 3

const attemptsAt = (trial: Trial, breaks: readonly Break[]): Attempt[] =>
  trial.attempts.filter(({ broken }) => breaks.includes(broken))

const untried = (trial: Trial, breaks: readonly Break[]): Break | undefined =>
  breaks.find((one) => !trial.attempts.some(({ broken }) => broken === one))

const isNoticed = (trial: Trial, breaks: readonly Break[]): boolean =>
  attemptsAt(trial, breaks).some(({ outcome }) => outcome === "noticed")

const allUnnoticed = (trial: Trial, breaks: readonly Break[]): boolean =>
  breaks.length > 0 &&
  attemptsAt(trial, breaks).filter(({ outcome }) => outcome === "unnoticed").length === breaks.length

const failedIn = (attempts: readonly Attempt[]): Set<string> => new Set(attempts.flatMap(({ failed }) => [...failed]))

/** The breaks of the branches that an edit added. */
const newBranches = ({ state, finer }: Target, { needsProof }: Question): Break[] => {
  if (!needsProof || state !== "edited" || finer[0]?.mutation.kind !== "negate") return []
  return finer.filter(({ mutation }) => mutation.kind !== "swap").slice(0, MOST_FINER)
}

/** The break that shows the tests not to look at the target: at all, beyond its type, or at what is new in it. */
export const missedIn = (trial: Trial, question: Question): Break | undefined => {
  const { whole, otherTypes } = trial.target
  const branches = newBranches(trial.target, question)
  if (allUnnoticed(trial, whole)) return whole[0]
  if (allUnnoticed(trial, branches)) return branches[0]
  return otherTypes.find((one) => allUnnoticed(trial, [one]))
}

/** The tests that noticed a probe of something which they do look at. */
export const noticingIn = (trials: readonly Trial[], question: Question): Set<string> =>
  failedIn(trials.flatMap((trial) => (missedIn(trial, question) ? [] : trial.attempts)))

/** Finer probes never make up for a missed body: a guard that is turned round crashes even a test that asserts nothing. */
const nextBreak = (trial: Trial, question: Question, isAwaited: boolean): Break | undefined => {
  const { whole, otherTypes, state } = trial.target
  const finer = trial.target.finer.slice(0, MOST_FINER)
  if (missedIn(trial, question)) return undefined
  if (!isNoticed(trial, whole))
    return untried(trial, whole) ?? (isNoticed(trial, finer) ? undefined : untried(trial, finer))

  const branches = newBranches(trial.target, question)
  const noticedOnlyType = state === "new" && failedIn(trial.attempts).isSubsetOf(question.askForType)
  const closer = noticedOnlyType ? otherTypes : isNoticed(trial, branches) ? [] : branches
  return untried(trial, [...closer, ...(isAwaited ? whole : [])])
}

/** Every probe that could still change the answer, in the order of the trials. */
export const openSteps = (trials: readonly Trial[], question: Question): Step[] => {
  const noticing = noticingIn(trials, question)
  const suspected = trials.flatMap((trial) => (missedIn(trial, question) ? [...trial.tests] : []))
  const awaited = new Set([...question.named, ...suspected]).difference(noticing)
  return trials.flatMap((trial) => {
    const isAwaited = !trial.tests.isDisjointFrom(awaited)
    const isUnshownNewCode = trial.target.state === "new" && (trial.isCalled || trial.tests.isDisjointFrom(noticing))
    const isWanted = trial.attempts.length > 0 || noticing.size === 0 || isAwaited || isUnshownNewCode
    const broken = isWanted ? nextBreak(trial, question, isAwaited) : undefined
    return broken ? { trial, broken } : []
  })
}

/** The first step, and those that can share its run: a failure is one probe's only if its test runs no other. */
export const oneRun = (steps: readonly Step[]): Step[] => {
  if (steps[0]?.trial.alone) return steps.slice(0, 1)
  const taken = new Set<string>()
  return steps.filter(({ trial }) => {
    if (trial.alone || !trial.tests.isDisjointFrom(taken)) return false
    for (const test of trial.tests) taken.add(test)
    return true
  })
}

interface Seen {
  readonly passed: ReadonlySet<string>
  readonly failed: ReadonlySet<string>
}

export const afterRun = (trials: readonly Trial[], steps: readonly Step[], seen: Seen): Trial[] =>
  trials.map((trial) => {
    const step = steps.find((one) => one.trial === trial)
    if (!step) return trial
    const failed = new Set(trial.tests).intersection(seen.failed)
    const outcome = failed.size > 0 ? "noticed" : trial.tests.isSubsetOf(seen.passed) ? "unnoticed" : "inconclusive"
    if (outcome === "inconclusive" && steps.length > 1) return { ...trial, alone: true }
    return { ...trial, attempts: [...trial.attempts, { broken: step.broken, outcome, failed }] }
  })

/**
 * The trials that show hollow tests. A helper may go unseen by tests that are about something else, and so may a
 * function that returns nothing. Code that is not new counts only if the tests notice nothing at all, or are all named.
 */
export const hollowIn = (trials: readonly Trial[], question: Question): Trial[] => {
  const noticing = noticingIn(trials, question)
  const unfinished = new Set(openSteps(trials, question).flatMap(({ trial }) => [...trial.tests]))
  return trials.filter((trial) => {
    const missed = missedIn(trial, question)
    if (!missed) return false
    const { state } = trial.target
    if (state === "new" && trial.isCalled && missed.mutation.returns !== undefined) return true
    if (!trial.tests.isDisjointFrom(noticing.union(unfinished))) return false
    return state === "new" || noticing.size === 0 || (state === "unchanged" && trial.tests.isSubsetOf(question.named))
  })
}

const probeOf = ({ file, name, line }: Target, { broken, outcome, failed }: Attempt): StoredProbe => ({
  file,
  line: broken.mutation.kind === "body" ? line : broken.mutation.line,
  function: name,
  change: breakageOf(broken),
  outcome,
  caughtBy: [...failed].slice(0, MOST_NAMED),
})

export const probesIn = (trials: readonly Trial[]): StoredProbe[] =>
  trials.flatMap(({ target, attempts }) => attempts.map((attempt) => probeOf(target, attempt)))

export const missedProbe = (trial: Trial, question: Question): StoredProbe | undefined => {
  const attempt = trial.attempts.find(({ broken }) => broken === missedIn(trial, question))
  return attempt && probeOf(trial.target, attempt)
}
