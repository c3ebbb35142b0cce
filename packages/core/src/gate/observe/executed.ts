/** The two recordings that proof needs: what the new tests run, and, only if that is not enough, what the suite runs. */
import * as Effect from "effect/Effect"
import type { Obstacle } from "../lab/request.ts"
import { labelOf } from "../lab/results.ts"
import { once } from "../once.ts"
import { testChanges } from "../test-changes/observe.ts"
import { needsComparing } from "../test-changes/outcomes.ts"
import { selectedIn } from "../test-changes/replay.ts"
import { type CodeFunction, codeChange } from "./change.ts"
import { mendedSinceStart } from "./mended.ts"
import { passingTests, type SuiteTest, witnessesAmong } from "./new-tests.ts"
import { projectFunctions, type Recording, record } from "./record.ts"

export interface NewTestsRecorded {
  readonly recording: Recording
  /** The functions that they may be tests of. */
  readonly functions: readonly CodeFunction[]
  /** The new tests and their witnesses that passed here. This run is their control. */
  readonly tests: readonly SuiteTest[]
  /** Set if there are new tests, and none passed here. */
  readonly obstacle: Obstacle | null
  readonly isWholeSuite: boolean
}

/** The tests that proof asks about, and the functions that they may be tests of. */
const askedByProof = once("new tests", (claim) =>
  Effect.gen(function* () {
    const change = yield* codeChange(claim)
    const all = yield* passingTests(claim)
    const written = all.filter(({ state }) => state !== "unchanged")
    const added = written.filter(({ state }) => state === "added")
    const select = change.files.length > 0 ? [...written, ...(yield* witnessesAmong(claim, all))] : added
    const { byMeasure } = yield* mendedSinceStart(claim)
    const areOfOldCode = added.length > 0 && (byMeasure || change.functions.length === 0)
    return { written, select, functions: areOfOldCode ? yield* allFunctions(claim) : change.functions }
  }),
)

/** The changed ones come first. */
export const allFunctions = once("project functions", (claim) =>
  Effect.gen(function* () {
    const { functions } = yield* codeChange(claim)
    const changed = new Set(functions.map(({ id }) => id))
    return [...functions, ...(yield* projectFunctions(claim)).filter(({ id }) => !changed.has(id))]
  }),
)

/** One run serves proof and the rewritten tests alike, and is the control for the experiments of both. */
export const recordWrittenTests = once("record new tests", (claim) =>
  Effect.gen(function* () {
    const asked = yield* askedByProof(claim)
    const { outcomes, suites } = yield* testChanges(claim)
    const results = outcomes.filter(needsComparing).flatMap(({ newResults }) => newResults)
    const rewritten = selectedIn(claim.now, suites, results)
    const labels = new Set(asked.select.map(labelOf))
    const select = [...asked.select, ...rewritten.filter((test) => !labels.has(labelOf(test)))]
    const functions = rewritten.length > 0 ? yield* allFunctions(claim) : asked.functions
    return yield* record(claim, { functions, select })
  }),
)

/** Undefined where there is nothing to ask of any test. */
export const recordNewTests = once("record new tests", (claim) =>
  Effect.gen(function* () {
    const { written, select, functions } = yield* askedByProof(claim)
    if (select.length === 0) return undefined
    const recording = yield* recordWrittenTests(claim)

    const results = recording.checks.map(({ result }) => result)
    const passes = ({ label }: SuiteTest): boolean => results.some(({ passed }) => passed.has(label))
    const cause = results.find(({ obstacle }) => obstacle)?.obstacle ?? { kind: "fails-control", detail: "" }
    const obstacle = written.length > 0 && !written.some(passes) ? cause : null
    const isWholeSuite = select.length === (yield* passingTests(claim)).length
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
