/** Runs on the unbroken code, which experiments are compared with. One may serve several experiments. */
import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors.ts"
import type { Source } from "../../plugin/source.ts"
import type { Trial } from "./bench.ts"
import type { Request } from "./request.ts"
import { labelOf, shortfall, testsIn } from "./results.ts"
import { firstRunSeconds, type Session, takesFiles } from "./session.ts"

/** An experiment selects the same tests as its control, since one may lean on its neighbours. */
export interface Control {
  readonly request: Request
  readonly trial: Trial
  /** The tests that it was widened for, since they did not pass in a narrower run. */
  readonly neededBy?: ReadonlySet<string>
}

export interface Controls {
  readonly run: (request: Request) => Effect.Effect<Control, Failure>
  /** Goes on to wider runs while some of the wanted tests do not pass, and gives them all. */
  readonly widening: (request: Request) => Effect.Effect<[Control, ...Control[]], Failure>
  /** One that was made already and serves for this request too. */
  readonly earlier: (request: Request) => Control | undefined
  /** How long a check took the first time that it had edits to build. Any other run may have found a cache. */
  readonly secondsWithBuild: (source: Source) => number | undefined
}

const QUICK_SECONDS = 2

export const wantedBy = ({ select }: Request): Set<string> | undefined => select && new Set(select.map(labelOf))

const settingOf = ({ withoutLinters = true, addedTests = new Map(), attempt, tests = "new" }: Request): string =>
  JSON.stringify([withoutLinters, [...addedTests], attempt, tests])

/** Where the control ran few of the tests, what it saved on a whole run tells their time from the runner's start-up. */
const secondsForEachTest = (session: Session, { request, trial }: Control, selected: number): number => {
  const whole = session.sourcesOf(request).flatMap(({ name }) => session.log.now.get(name) ?? [])
  const others = whole.flatMap(testsIn).length - selected
  const saved = whole.reduce((sum, { seconds }) => sum + seconds, -trial.seconds)
  return others > selected ? Math.max(0, saved) / others : trial.seconds / selected
}

/** Running the control's tests once must cost less than running the wanted ones twice, or little in any case. */
const serves = (session: Session, control: Control, asked: Request): boolean => {
  const { request, trial, neededBy = new Set() } = control
  const wanted = wantedBy(asked)
  if (!wanted?.isSubsetOf(trial.passed) || settingOf(request) !== settingOf(asked)) return false
  if (!wanted.isDisjointFrom(neededBy)) return true
  if (!request.select) return false
  const selected = request.select.length
  const needless = (selected - wanted.size) * secondsForEachTest(session, control, selected)
  return trial.seconds < QUICK_SECONDS || needless <= trial.seconds / 2
}

/** A test may need others to run before it, and a runner does not know a title in which a secret was masked. */
const widerThan = (request: Request, { sourcesOf }: Session): Request[] => {
  const { select, withoutLinters = true } = request
  const whole = { ...request, select: undefined, sources: sourcesOf(request), withoutLinters }
  return select?.every(({ result }) => result.file) ? [{ ...request, wholeFiles: true }, whole] : [whole]
}

export const controlsOf = (session: Session): Controls => {
  const { bench, log, expected } = session
  const confined = session.sandbox === "on"
  const made: Control[] = []

  const run = Effect.fnUntraced(function* (
    request: Request,
    neededBy?: ReadonlySet<string>,
  ): Effect.fn.Return<Control, Failure> {
    const trial = yield* bench.run(request, { confined, seconds: firstRunSeconds(session, request) })
    const lost = confined && !takesFiles(request) ? shortfall(trial, expected, wantedBy(request)) : []
    for (const label of lost) log.failedConfined.add(label)
    for (const label of neededBy?.intersection(trial.passed) ?? []) log.failedConfined.delete(label)
    made.push({ request, trial, neededBy })
    return { request, trial }
  })

  const widening: Controls["widening"] = Effect.fnUntraced(function* (request: Request) {
    let last = yield* run(request)
    const tried: [Control, ...Control[]] = [last]
    for (const wider of widerThan(request, session)) {
      const missing = wantedBy(request)?.difference(last.trial.passed)
      if (!missing?.size || last.trial.trouble || last.trial.obstacle) break
      last = yield* run(wider, missing)
      tried.push(last)
    }
    return tried
  })

  const secondsWithBuild: Controls["secondsWithBuild"] = ({ name }) =>
    made
      .flatMap(({ request, trial }) => (request.edits?.size ? trial.outcomes : []))
      .find(({ source }) => source.name === name)?.seconds

  return {
    run,
    widening,
    earlier: (request) => made.findLast((control) => serves(session, control, request)),
    secondsWithBuild,
  }
}
