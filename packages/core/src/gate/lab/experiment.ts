/** A run that no developer would make. It runs in the sandbox, after a control, or not at all. */
import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors.ts"
import type { Source } from "../../plugin/source.ts"
import { type Control, controlsOf, wantedBy } from "./controls.ts"
import { isExperiment, type Request, type Result } from "./request.ts"
import { blockedBy, limitedTo, passingIn, ranElsewhere, resultOf, shortfall } from "./results.ts"
import { type Session, slowestIn, unbroken, usualSeconds } from "./session.ts"

type Running<A> = Effect.fn.Return<A, Failure>

const hasBreakingEdits = ({ edits, onlyWatches }: Request): boolean => Boolean(edits?.size) && !onlyWatches

/** Whether the code differs from the new code in what it does. A file of unknown role may be code. */
export const breaksCode = (request: Request): boolean =>
  hasBreakingEdits(request) || request.code === "start" || isExperiment({ tests: request.tests })

export const experimentsOf = (session: Session): ((request: Request) => Effect.Effect<Result, Failure>) => {
  const { bench, log, expected, subject } = session
  const confined = session.sandbox === "on"
  const isSealed = subject.loop.contract.disposable.length === 0
  const controls = controlsOf(session)
  let brokenRuns = 0

  /** What is disposable keeps what an experiment did to it, so no earlier control speaks for the next one. */
  const attempt = (): number => (isSealed ? 1 : brokenRuns + 1)

  /**
   * Broken code may loop for ever. A probe that is ended shows nothing either way, so it gets little more than its control
   * and a build took, and the five seconds after which a runner fails a test that waits.
   */
  const secondsFor = (request: Request, controlSeconds = 0): number => {
    const builds = session.sourcesOf(request).map(controls.secondsWithBuild)
    const longest = Math.max(controlSeconds, ...builds.map((seconds) => seconds ?? 0))
    const isProbe = request.select !== undefined && hasBreakingEdits(request)
    if (isProbe && !builds.includes(undefined)) return 3 * longest + 6
    return 3 * Math.max(longest, usualSeconds(session, request) ?? 0) + 10
  }

  const controlFor = Effect.fnUntraced(function* (request: Request): Running<Control> {
    const tests = breaksCode({ code: request.code, tests: request.tests }) ? undefined : request.tests
    const asked = { ...unbroken(request), tests, attempt: attempt() }
    const earlier = request.alone ? undefined : controls.earlier(asked)
    if (earlier) return earlier
    const passing = ({ trial }: Control): number => wantedBy(asked)?.intersection(trial.passed).size ?? 0
    return (yield* controls.widening(asked)).reduce((best, wider) => (passing(wider) > passing(best) ? wider : best))
  })

  const afterControl = Effect.fnUntraced(function* (request: Request): Running<Result> {
    const control = yield* controlFor(request)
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

    const seconds = secondsFor(request, slowestIn(control.trial))
    const { select, wholeFiles, withoutLinters } = control.request
    const trial = yield* bench.run({ ...request, sources, select, wholeFiles, withoutLinters }, { confined, seconds })
    brokenRuns += 1
    // A test that only came along with the control may have ended the run, by a panic or under fail-fast.
    const isUnheard = usable.isDisjointFrom(trial.failed) && !usable.isSubsetOf(trial.passed)
    if (!request.alone && isUnheard && !passed.isDisjointFrom(trial.failed))
      return yield* afterControl({ ...request, alone: true })
    return { ...limitedTo(trial, usable), excluded, control: control.trial }
  })

  /** Whether earlier runs have between them been the control for every test of this check. */
  const isControlled = ({ name }: Source): boolean => {
    const now = log.now.get(name)
    const controlled = log.controlled.get(name)
    return now !== undefined && controlled !== undefined && passingIn(now).every((test) => controlled.has(test))
  }

  /** Whole checks need no control of their own if each test has had one, and none fails the experiment. */
  const afterEarlierControls = Effect.fnUntraced(function* (request: Request): Running<Result | undefined> {
    const sources = session.sourcesOf(request)
    const isReady = isSealed && sources.length > 0 && sources.every(isControlled)
    if (request.select || request.code === "start" || !isReady) return undefined
    const trial = yield* bench.run(request, { confined, seconds: secondsFor(request) })
    return !trial.obstacle && trial.usedCheckout && shortfall(trial, expected).length === 0 ? trial : undefined
  })

  /** The project's own tests tell whether added ones can pass here at all. */
  const withAddedTests = Effect.fnUntraced(function* (request: Request): Running<Result> {
    const { trial: control } = yield* controls.run({ sources: session.sourcesOf(request), attempt: attempt() })
    const excluded = new Set(shortfall(control, expected))
    if (control.obstacle) return control
    if (control.passed.size === 0 && excluded.size > 0 && control.failed.size > 0)
      return { ...blockedBy({ kind: "fails-control", detail: "" }), excluded }
    const { trial } = yield* controls.run(request)
    return { ...trial, failed: new Set(trial.failed).difference(excluded), excluded, control }
  })

  return Effect.fnUntraced(function* (request: Request): Running<Result> {
    if (session.sandbox === "none") return blockedBy({ kind: "no-sandbox", detail: "" })
    if (request.measures) return yield* bench.run(request, { confined, seconds: subject.loop.contract.checkTimeout })
    if (breaksCode(request)) return (yield* afterEarlierControls(request)) ?? (yield* afterControl(request))
    if (request.addedTests?.size) return yield* withAddedTests(request)
    const [first, ...wider] = yield* controls.widening({ ...request, attempt: request.attempt ?? attempt() })
    const { trial } = wider.at(-1) ?? first
    if (!trial.usedCheckout && trial.passed.size > 0 && request.command === undefined) return ranElsewhere(trial)
    const wanted = wantedBy(request)
    return wanted ? limitedTo(trial, wanted) : trial
  })
}
