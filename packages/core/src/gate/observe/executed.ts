/** The two recordings that proof needs: what the new tests run, and, only if that is not enough, what the suite runs. */
import * as Effect from "effect/Effect"
import { unique } from "../../domain/text.ts"
import type { Steps } from "../../services/program.ts"
import type { Obstacle } from "../lab/request.ts"
import { labelOf } from "../lab/results.ts"
import { once } from "../once.ts"
import type { RuleNeeds, Submission } from "../rule.ts"
import { testChanges } from "../test-changes/observe.ts"
import { needsComparing } from "../test-changes/outcomes.ts"
import { selectedIn } from "../test-changes/replay.ts"
import { type CodeFunction, codeChange } from "./change.ts"
import { mendedSinceStart } from "./mended.ts"
import { passingTests, type SuiteTest, withChangedHelpers, witnessesAmong } from "./new-tests.ts"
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

/**
 * The tests that proof asks about, and the functions that they may be tests of. An added test is the likeliest proof, so
 * beside one the tests whose helpers changed are held back, since they may be the whole suite.
 */
const askedByProof = once("new tests", (claim) =>
  Effect.gen(function* () {
    const change = yield* codeChange(claim)
    const all = yield* passingTests(claim)
    const written = all.filter(({ state }) => state !== "unchanged")
    const added = written.filter(({ state }) => state === "added")
    const { byMeasure } = yield* mendedSinceStart(claim)
    const areOfOldCode = added.length > 0 && (byMeasure || change.functions.length === 0)
    const functions = areOfOldCode ? yield* allFunctions(claim) : change.functions
    if (change.files.length === 0) return { written, functions, select: added, widest: added }
    const near = [...written, ...witnessesAmong(claim, all)]
    const widest = unique([...near, ...(yield* withChangedHelpers(claim, all))])
    return { written, functions, select: added.length > 0 ? near : widest, widest }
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

const asRecorded = Effect.fnUntraced(function* (
  claim: Submission,
  select: readonly SuiteTest[],
  recording: Recording,
): Steps<NewTestsRecorded, RuleNeeds> {
  const { written, functions } = yield* askedByProof(claim)
  const results = recording.checks.map(({ result }) => result)
  const passes = ({ label }: SuiteTest): boolean => results.some(({ passed }) => passed.has(label))
  const cause = results.find(({ obstacle }) => obstacle)?.obstacle ?? { kind: "fails-control", detail: "" }
  const obstacle = written.length > 0 && !written.some(passes) ? cause : null
  const isWholeSuite = select.length === (yield* passingTests(claim)).length
  return { recording, functions, tests: select.filter(passes), obstacle, isWholeSuite }
})

/** Undefined where there is nothing to ask of any test. */
export const recordNewTests = once("record new tests", (claim) =>
  Effect.gen(function* () {
    const { select } = yield* askedByProof(claim)
    return select.length === 0 ? undefined : yield* asRecorded(claim, select, yield* recordWrittenTests(claim))
  }),
)

/** The same with the tests that were held back. Undefined if there are none. */
export const recordHeldBack = once("record new tests", (claim) =>
  Effect.gen(function* () {
    const { select, widest, functions } = yield* askedByProof(claim)
    if (widest.length === select.length) return undefined
    return yield* asRecorded(claim, widest, yield* record(claim, { functions, select: widest }))
  }),
)

export const recordSuite = once("record suite", (claim) =>
  Effect.gen(function* () {
    const near = yield* recordNewTests(claim)
    if (near?.isWholeSuite) return near.recording
    return yield* record(claim, { functions: (yield* codeChange(claim)).functions })
  }),
)
