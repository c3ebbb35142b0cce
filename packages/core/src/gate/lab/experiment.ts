/** A run that no developer would make. It runs in the sandbox, after a control, or not at all. */
import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors.ts"
import type { Trial } from "./bench.ts"
import { isExperiment, type Request, type Result } from "./request.ts"
import { blockedBy, labelOf, limitedTo, ranElsewhere, resultOf, shortfall } from "./results.ts"
import { firstRunSeconds, type Session, slowestIn, takesFiles, unbroken, usualSeconds } from "./session.ts"

type Running<A> = Effect.fn.Return<A, Failure>

/** A run on the unbroken code. An experiment selects the same tests, since one may lean on its neighbours. */
interface Control {
  readonly request: Request
  readonly trial: Trial
  /** The tests that it was widened for, since they did not pass in a narrower run. */
  readonly neededBy?: ReadonlySet<string>
}

const QUICK_SECONDS = 3

const wantedBy = ({ select }: Request): Set<string> | undefined => select && new Set(select.map(labelOf))

const settingOf = ({ withoutLinters = true, addedTests = new Map(), attempt, tests = "new" }: Request): string =>
  JSON.stringify([withoutLinters, [...addedTests], attempt, tests])

/** Running the control's tests once must cost less than running the wanted ones twice, or little in any case. */
const serves = ({ request, trial, neededBy = new Set() }: Control, asked: Request): boolean => {
  const wanted = wantedBy(asked)
  if (!wanted?.isSubsetOf(trial.passed) || settingOf(request) !== settingOf(asked)) return false
  if (!wanted.isDisjointFrom(neededBy)) return true
  return request.select !== undefined && (trial.seconds < QUICK_SECONDS || request.select.length <= 2 * wanted.size)
}

/** A test may need others to run before it, and a runner does not know a title in which a secret was masked. */
const widerThan = (request: Request, { sourcesOf }: Session): Request[] => {
  const { select, withoutLinters = true } = request
  const whole = { ...request, select: undefined, sources: sourcesOf(request), withoutLinters }
  return select?.every(({ result }) => result.file) ? [{ ...request, wholeFiles: true }, whole] : [whole]
}

const hasBreakingEdits = ({ edits, onlyWatches }: Request): boolean => Boolean(edits?.size) && !onlyWatches

/** Whether the code differs from the new code in what it does. A file of unknown role may be code. */
export const breaksCode = (request: Request): boolean =>
  hasBreakingEdits(request) || request.code === "start" || isExperiment({ tests: request.tests })

export const experimentsOf = (session: Session): ((request: Request) => Effect.Effect<Result, Failure>) => {
  const { bench, log, expected, subject } = session
  const confined = session.sandbox === "on"
  const controls: Control[] = []
  let brokenRuns = 0

  /** What is disposable keeps what an experiment did to it, so no earlier control speaks for the next one. */
  const attempt = (): number => (subject.loop.contract.disposable.length > 0 ? brokenRuns + 1 : 1)

  const runUnbroken = Effect.fnUntraced(function* (request: Request, neededBy?: ReadonlySet<string>): Running<Control> {
    const trial = yield* bench.run(request, { confined, seconds: firstRunSeconds(session, request) })
    const lost = confined && !takesFiles(request) ? shortfall(trial, expected, wantedBy(request)) : []
    for (const label of lost) log.failedConfined.add(label)
    for (const label of neededBy?.intersection(trial.passed) ?? []) log.failedConfined.delete(label)
    controls.push({ request, trial, neededBy })
    return { request, trial }
  })

  /** Goes on to wider runs while some of the wanted tests do not pass, and gives them all. */
  const widening = Effect.fnUntraced(function* (request: Request): Running<[Control, ...Control[]]> {
    let last = yield* runUnbroken(request)
    const tried: [Control, ...Control[]] = [last]
    for (const wider of widerThan(request, session)) {
      const missing = wantedBy(request)?.difference(last.trial.passed)
      if (!missing?.size || last.trial.trouble || last.trial.obstacle) break
      last = yield* runUnbroken(wider, missing)
      tried.push(last)
    }
    return tried
  })

  const controlFor = Effect.fnUntraced(function* (request: Request, isExact: boolean): Running<Control> {
    const tests = breaksCode({ code: request.code, tests: request.tests }) ? undefined : request.tests
    const asked = { ...unbroken(request), tests, attempt: attempt() }
    const earlier = isExact ? undefined : controls.findLast((known) => serves(known, asked))
    if (earlier) return earlier
    const passing = ({ trial }: Control): number => wantedBy(asked)?.intersection(trial.passed).size ?? 0
    return (yield* widening(asked)).reduce((best, wider) => (passing(wider) > passing(best) ? wider : best))
  })

  const afterControl = Effect.fnUntraced(function* (request: Request, isExact = false): Running<Result> {
    const control = yield* controlFor(request, isExact)
    if (control.trial.obstacle) return control.trial
    // A check that runs nothing through the loop would run the broken code in this very process.
    const inProcess = control.trial.outcomes.filter(({ ranCommands }) => !ranCommands).map(({ source }) => source.name)
    const sources = session.sourcesOf(control.request).filter(({ name }) => !inProcess.includes(name))
    const outcomes = control.trial.outcomes.filter(({ ranCommands }) => ranCommands)
    const { passed, failed } = resultOf({ ...control.trial, outcomes })
    const usable = wantedBy(request)?.intersection(passed) ?? passed
    const excluded = wantedBy(request)?.difference(usable) ?? failed
    if (usable.size === 0) return { ...blockedBy({ kind: "fails-control", detail: "" }), excluded }
    if (!control.trial.usedCheckout) return ranElsewhere(control.trial)

    const seconds = 3 * Math.max(slowestIn(control.trial), usualSeconds(session, request) ?? 0) + 10
    const { select, wholeFiles, withoutLinters } = control.request
    const trial = yield* bench.run({ ...request, sources, select, wholeFiles, withoutLinters }, { confined, seconds })
    brokenRuns += 1
    // A test that only came along with the control may have ended the run, by a panic or under fail-fast.
    const isUnheard = usable.isDisjointFrom(trial.failed) && !usable.isSubsetOf(trial.passed)
    if (!isExact && isUnheard && !passed.isDisjointFrom(trial.failed)) return yield* afterControl(request, true)
    return { ...limitedTo(trial, usable), excluded, control: control.trial }
  })

  /**
   * The replay of the starting tests has been a control for these checks. If all of them pass the experiment too, there
   * is no failure for another control to explain.
   */
  const afterReplay = Effect.fnUntraced(function* (request: Request): Running<Result | undefined> {
    const sources = session.sourcesOf(request)
    const hasControl = subject.loop.contract.disposable.length === 0 && sources.every(({ name }) => log.held.has(name))
    if (request.select || request.code === "start" || !hasControl) return undefined
    const seconds = 3 * (usualSeconds(session, request) ?? 0) + 10
    const trial = yield* bench.run(request, { confined, seconds })
    return !trial.obstacle && trial.usedCheckout && shortfall(trial, expected).length === 0 ? trial : undefined
  })

  /** The project's own tests tell whether added ones can pass here at all. */
  const withAddedTests = Effect.fnUntraced(function* (request: Request): Running<Result> {
    const { trial: control } = yield* runUnbroken({ sources: session.sourcesOf(request), attempt: attempt() })
    const excluded = new Set(shortfall(control, expected))
    if (control.obstacle) return control
    if (control.passed.size === 0 && excluded.size > 0 && control.failed.size > 0)
      return { ...blockedBy({ kind: "fails-control", detail: "" }), excluded }
    const { trial } = yield* runUnbroken(request)
    return { ...trial, failed: new Set(trial.failed).difference(excluded), excluded, control }
  })

  return Effect.fnUntraced(function* (request: Request): Running<Result> {
    if (session.sandbox === "none") return blockedBy({ kind: "no-sandbox", detail: "" })
    if (request.measures) return yield* bench.run(request, { confined, seconds: subject.loop.contract.checkTimeout })
    if (breaksCode(request)) return (yield* afterReplay(request)) ?? (yield* afterControl(request))
    if (request.addedTests?.size) return yield* withAddedTests(request)
    const [first, ...wider] = yield* widening({ ...request, attempt: request.attempt ?? attempt() })
    const { trial } = wider.at(-1) ?? first
    if (!trial.usedCheckout && trial.passed.size > 0 && request.command === undefined) return ranElsewhere(trial)
    const wanted = wantedBy(request)
    return wanted ? limitedTo(trial, wanted) : trial
  })
}
