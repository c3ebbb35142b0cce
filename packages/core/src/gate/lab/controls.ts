/** Runs on the unbroken code, which experiments are compared with. One may serve several experiments. */
import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors.ts"
import type { Source } from "../../plugin/source.ts"
import type { Trial } from "./bench.ts"
import type { Request } from "./request.ts"
import { labelOf, shortfall } from "./results.ts"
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

const QUICK_SECONDS = 3

export const wantedBy = ({ select }: Request): Set<string> | undefined => select && new Set(select.map(labelOf))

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

  return { run, widening, earlier: (request) => made.findLast((control) => serves(control, request)), secondsWithBuild }
}
