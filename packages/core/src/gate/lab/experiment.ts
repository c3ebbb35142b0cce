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
}

const QUICK_SECONDS = 3

const wantedBy = ({ select }: Request): Set<string> | undefined => select && new Set(select.map(labelOf))

const settingOf = ({ withoutLinters = true, addedTests = new Map(), attempt, tests = "new" }: Request): string =>
  JSON.stringify([withoutLinters, [...addedTests], attempt, tests])

/** Running the control's tests once must cost less than running the wanted ones twice, or little in any case. */
const serves = ({ request, trial }: Control, asked: Request): boolean => {
  const wanted = wantedBy(asked)
  if (!wanted || !request.select || settingOf(request) !== settingOf(asked)) return false
  return wanted.isSubsetOf(trial.passed) && (trial.seconds < QUICK_SECONDS || request.select.length <= 2 * wanted.size)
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

  const runUnbroken = Effect.fnUntraced(function* (request: Request): Running<Control> {
    const trial = yield* bench.run(request, { confined, seconds: firstRunSeconds(session, request) })
    const lost = confined && !takesFiles(request) ? shortfall(trial, expected, wantedBy(request)) : []
    for (const label of lost) log.failedConfined.add(label)
    controls.push({ request, trial })
    return { request, trial }
  })

  /** A test may need others to run before it. */
  const runWhole = (request: Request): Effect.Effect<Control, Failure> => {
    const { withoutLinters = true } = request
    return runUnbroken({ ...request, select: undefined, sources: session.sourcesOf(request), withoutLinters })
  }

  const controlFor = Effect.fnUntraced(function* (request: Request, isExact: boolean): Running<Control> {
    const tests = breaksCode({ code: request.code, tests: request.tests }) ? undefined : request.tests
    const asked = { ...unbroken(request), tests, attempt: attempt() }
    const earlier = isExact ? undefined : controls.findLast((known) => serves(known, asked))
    const control = earlier ?? (yield* runUnbroken(asked))
    const wanted = wantedBy(asked)
    const { passed, trouble, obstacle } = control.trial
    if (!wanted || wanted.isSubsetOf(passed) || trouble || obstacle) return control
    const whole = yield* runWhole(asked)
    return wanted.intersection(whole.trial.passed).size > wanted.intersection(passed).size ? whole : control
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
    const { select, withoutLinters } = control.request
    const trial = yield* bench.run({ ...request, sources, select, withoutLinters }, { confined, seconds })
    brokenRuns += 1
    // A test that only came along with the control may have ended the run, by a panic or under fail-fast.
    const isUnheard = usable.isDisjointFrom(trial.failed) && !usable.isSubsetOf(trial.passed)
    if (!isExact && isUnheard && !passed.isDisjointFrom(trial.failed)) return yield* afterControl(request, true)
    return { ...limitedTo(trial, usable), excluded, control: control.trial }
  })

  const wholeIfNeeded = Effect.fnUntraced(function* (request: Request): Running<Trial> {
    const { trial } = yield* runUnbroken(request)
    const wanted = wantedBy(request)
    if (!wanted || wanted.isSubsetOf(trial.passed) || trial.trouble || trial.obstacle) return trial
    return (yield* runWhole(request)).trial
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
    if (breaksCode(request)) return yield* afterControl(request)
    if (request.addedTests?.size) return yield* withAddedTests(request)
    const trial = yield* wholeIfNeeded({ ...request, attempt: request.attempt ?? attempt() })
    if (!trial.usedCheckout && trial.passed.size > 0 && request.command === undefined) return ranElsewhere(trial)
    const wanted = wantedBy(request)
    return wanted ? limitedTo(trial, wanted) : trial
  })
}
