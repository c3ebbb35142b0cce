/** Runs probes in the lab, for as long as a claim's bounds allow. */
import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors.ts"
import type { Steps } from "../../services/program.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import type { Selected } from "../lab/request.ts"
import { labelOf } from "../lab/results.ts"
import { type CodeFunction, codeChange, eachFile, LONGEST_FILE } from "../observe/change.ts"
import type { Recording } from "../observe/record.ts"
import type { Submission } from "../rule.ts"
import { changedValues, editsOf, functionTargets, type Target, valuesTarget } from "./breaks.ts"
import { afterRun, oneRun, openSteps, type Question, type Trial } from "./trials.ts"

/** After the `least` runs, probes go on only until they have taken as long as so many runs of the checks. */
const BOUNDS = { leastRuns: 4, mostRuns: 12, timesTheChecks: 3 } as const

/** One noticed probe settles all but new functions, so only this many of the rest are read. */
const MOST_TARGETS = 50

/** Tries the trials' probes against those of `tests` that run each, and gives the trials as they then stand. */
export type Prober = (
  trials: readonly Trial[],
  tests: readonly Selected[],
  question: Question,
) => Effect.Effect<readonly Trial[], Failure>

/** All calls share the bounds, but each gets one run. */
export const proberFor = ({ candidate, now }: Submission): Prober => {
  const allowedSeconds = BOUNDS.timesTheChecks * Math.max(0, ...now.outcomes.map(({ seconds }) => seconds))
  let runs = 0
  let seconds = 0
  const isSpent = (): boolean => runs >= BOUNDS.mostRuns || (runs >= BOUNDS.leastRuns && seconds > allowedSeconds)

  return Effect.fnUntraced(function* (given, tests, question) {
    let trials = given
    do {
      const steps = oneRun(openSteps(trials, question))
      if (steps.length === 0) break
      const watching = new Set(steps.flatMap(({ trial }) => [...trial.tests]))
      const select = tests.filter((test) => watching.has(labelOf(test)))
      const result = yield* candidate.lab.run({ edits: editsOf(steps.map(({ broken }) => broken)), select })
      trials = afterRun(trials, steps, result)
      runs += 1
      seconds += result.seconds
    } while (!isSpent())
    return trials
  }, Effect.withSpan("probes"))
}

/** Those of the functions that can be broken, in the same order. */
export const targetsOf = Effect.fnUntraced(function* (
  claim: Submission,
  functions: readonly CodeFunction[],
): Steps<Target[], Toolchain> {
  const { outline } = yield* Toolchain
  const files = yield* claim.candidate.comparison.ask(({ before, after }) =>
    [...Map.groupBy(functions, ({ file }) => file)].map(([path, own]) => ({
      file: { path, before: before(path) ?? "", after: after(path) ?? "" },
      own,
    })),
  )
  const targets = (yield* eachFile(files, ({ file, own }) => functionTargets(outline, file, own))).flat()
  const byId = new Map(targets.map((target) => [target.id, target]))
  return functions.flatMap(({ id }) => byId.get(id) ?? [])
})

const STATES: readonly CodeFunction["state"][] = ["new", "edited", "unchanged"]

/** A trial for each function that these tests run: new code first, and first what they call themselves. */
export const functionTrials = Effect.fnUntraced(function* (
  claim: Submission,
  recording: Recording,
  functions: readonly CodeFunction[],
  labels: ReadonlySet<string>,
): Steps<Trial[], Toolchain> {
  const called = new Set(recording.tests.flatMap((test) => (labels.has(labelOf(test)) ? [...test.direct] : [])))
  const testsOf = (id: string): Set<string> => new Set(recording.testsOf(id).map(labelOf)).intersection(labels)
  const rank = ({ id, state }: CodeFunction): number => 2 * STATES.indexOf(state) + (called.has(id) ? 0 : 1)
  // Of old code, only what the tests are about: a broken helper crashes even a test that asserts nothing.
  const isSubject = ({ id, state }: CodeFunction): boolean =>
    state !== "unchanged" || (called.size > 0 ? called.has(id) : recording.reach(id) === "run")
  const chosen: CodeFunction[] = []
  yield* eachFile(
    functions.filter(isSubject).sort((a, b) => rank(a) - rank(b)),
    (one) => {
      const hasRoom = chosen.length < MOST_TARGETS || (one.state === "new" && recording.reach(one.id) === "run")
      if (hasRoom && testsOf(one.id).size > 0) chosen.push(one)
    },
  )
  return (yield* targetsOf(claim, chosen)).map(
    (target): Trial => ({ target, tests: testsOf(target.id), isCalled: called.has(target.id), attempts: [] }),
  )
})

/** A trial for each file's changed constants and tables, first for the files that the tests loaded. */
export const valueTrials = Effect.fnUntraced(function* (
  claim: Submission,
  recording: Recording,
  tests: ReadonlySet<string>,
): Steps<Trial[], Toolchain> {
  const { outline } = yield* Toolchain
  const isLoaded = (path: string): boolean => recording.checks.some(({ loaded }) => loaded.has(path))
  const files = (yield* codeChange(claim)).files
    .filter(({ path, after }) => after.length <= LONGEST_FILE && outline(path, ""))
    .sort((a, b) => Number(isLoaded(b.path)) - Number(isLoaded(a.path)))
  const targets = yield* eachFile(files.slice(0, MOST_TARGETS), (file) => {
    const read = outline(file.path, file.after)
    return read && valuesTarget(file, changedValues(file, read))
  })
  return targets.flatMap((target): Trial[] => (target ? [{ target, tests, isCalled: false, attempts: [] }] : []))
})
