/** The two recordings that proof needs: what the new tests run, and, only if that is not enough, what the suite runs. */
import * as Effect from "effect/Effect"
import type { Obstacle } from "../lab/request.ts"
import { once } from "../once.ts"
import { type CodeFunction, codeChange } from "./change.ts"
import { mendedSinceStart } from "./mended.ts"
import { passingTests, type SuiteTest, witnessesAmong } from "./new-tests.ts"
import { projectFunctions, type Recording, record } from "./record.ts"

export interface NewTestsRecorded {
  readonly recording: Recording
  /** The functions that were watched. */
  readonly functions: readonly CodeFunction[]
  /** The new tests and their witnesses that passed here. This run is their control. */
  readonly tests: readonly SuiteTest[]
  /** Set if there are new tests, and none passed here. */
  readonly obstacle: Obstacle | null
  readonly isWholeSuite: boolean
}

/** Undefined where there is nothing to ask of any test. */
export const recordNewTests = once("record new tests", (claim) =>
  Effect.gen(function* () {
    const change = yield* codeChange(claim)
    const all = yield* passingTests(claim)
    const written = all.filter(({ state }) => state !== "unchanged")
    const added = written.filter(({ state }) => state === "added")
    const select = change.files.length > 0 ? [...written, ...witnessesAmong(claim, all)] : added
    if (select.length === 0) return undefined

    const { byMeasure } = yield* mendedSinceStart(claim)
    const areOfOldCode = added.length > 0 && (byMeasure || change.functions.length === 0)
    const changed = new Set(change.functions.map(({ id }) => id))
    const unchanged = areOfOldCode ? (yield* projectFunctions(claim)).filter(({ id }) => !changed.has(id)) : []
    const functions = [...change.functions, ...unchanged]
    const recording = yield* record(claim, { functions, select })

    const results = recording.checks.map(({ result }) => result)
    const passes = ({ label }: SuiteTest): boolean => results.some(({ passed }) => passed.has(label))
    const cause = results.find(({ obstacle }) => obstacle)?.obstacle ?? { kind: "fails-control", detail: "" }
    const obstacle = written.length > 0 && !written.some(passes) ? cause : null
    const isWholeSuite = select.length === all.length
    return { recording, functions, tests: select.filter(passes), obstacle, isWholeSuite } satisfies NewTestsRecorded
  }),
)

export const recordSuite = once("record suite", (claim) =>
  Effect.gen(function* () {
    const near = yield* recordNewTests(claim)
    if (near?.isWholeSuite) return near.recording
    return yield* record(claim, { functions: (yield* codeChange(claim)).functions })
  }),
)
