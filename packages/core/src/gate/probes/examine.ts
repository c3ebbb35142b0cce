/** What the new tests are worth: whether they fail on the starting code, and whether they notice a probe. */
import * as Effect from "effect/Effect"
import { isNamed } from "../../domain/named-tests.ts"
import type { StoredProbe } from "../../domain/probe.ts"
import { unique } from "../../domain/text.ts"
import type { Steps } from "../../services/program.ts"
import type { Obstacle } from "../lab/request.ts"
import { labelOf } from "../lab/results.ts"
import { type CodeFunction, codeChange } from "../observe/change.ts"
import { type NewTestsRecorded, recordHeldBack, recordNewTests, recordSuite } from "../observe/executed.ts"
import { mendedSinceStart } from "../observe/mended.ts"
import { passingTests, type SuiteTest } from "../observe/new-tests.ts"
import { once } from "../once.ts"
import type { RuleNeeds, Submission } from "../rule.ts"
import type { Target } from "./breaks.ts"
import { functionTrials, type Prober, proberFor, valueTrials } from "./prober.ts"
import { NOT_TRIED, type OnStartingCode, onStartingCode } from "./starting-code.ts"
import {
  hollowIn,
  missedIn,
  missedProbe,
  noticingIn,
  openSteps,
  probesIn,
  type Question,
  type Trial,
} from "./trials.ts"

export interface Examined {
  /** The labels of the new tests that count as proof. */
  readonly proving: readonly string[]
  /** These fail on the starting code, but perhaps only for want of a name, and noticed no probe. */
  readonly unconfirmed: readonly SuiteTest[]
  /** The probes that hollow tests missed. */
  readonly missed: readonly { readonly probe: StoredProbe; readonly isOfChange: boolean }[]
  readonly probes: readonly StoredProbe[]
  /** Starting tests that no longer pass on the starting code. */
  readonly stale: readonly string[]
  /** Why the new tests could not be tried. */
  readonly obstacle: Obstacle | null
  readonly wasCutShort: boolean
}

export const NOTHING_EXAMINED: Examined = {
  proving: [],
  unconfirmed: [],
  missed: [],
  probes: [],
  stale: [],
  obstacle: null,
  wasCutShort: false,
}

/** This only decides whether constants of other types are worth their runs. */
const ASKS_FOR_A_TYPE = /\btype\b|typeof|instance|isArray|greater| >=? /i

const labelsOf = (tests: readonly SuiteTest[]): Set<string> => new Set(tests.map(labelOf))

const asksForType = ({ declared }: SuiteTest): boolean =>
  declared?.assertions.every((assertion) => ASKS_FOR_A_TYPE.test(assertion)) ?? false

/** Probes the code that the new tests run. Where the starting code has served as a probe, only new functions are left. */
const probeNewTests = Effect.fnUntraced(function* (
  claim: Submission,
  probe: Prober,
  { recording, functions, tests }: NewTestsRecorded,
  { failing, explained }: OnStartingCode,
) {
  const { byMeasure } = yield* mendedSinceStart(claim)
  const asksOfOldCode = byMeasure || failing.length === 0
  const probed = unique([...failing, ...tests.filter(({ state }) => asksOfOldCode && state === "added")])
  const names = claim.conditions.flatMap((condition) => condition.tests ?? [])
  const question: Question = {
    needsProof: failing.length > 0 && explained.length === 0,
    named: labelsOf(probed.filter(({ result }) => byMeasure || names.some((name) => isNamed(result, name)))),
    askForType: labelsOf(probed.filter(asksForType)),
  }
  const isInQuestion = ({ state }: CodeFunction): boolean =>
    state === "new" || asksOfOldCode || (state === "edited" && question.needsProof)
  const planned = yield* functionTrials(claim, recording, functions.filter(isInQuestion), labelsOf(probed))
  const trials = yield* probe(planned, probed, question)

  const isSettled = noticingIn(trials, question).size > 0 || hollowIn(trials, question).length > 0
  if (isSettled || !question.needsProof) return { trials, question }
  const ofValues = yield* probe(yield* valueTrials(claim, recording, labelsOf(probed)), probed, question)
  return { trials: [...trials, ...ofValues], question }
})

/** Changed code whose result the new tests ignore may be a refactor, which the starting tests cover. */
const probeStartingTests = Effect.fnUntraced(function* (
  claim: Submission,
  probe: Prober,
  hollow: readonly Trial[],
  question: Question,
) {
  const unseen = hollow.flatMap((trial): Target | [] => {
    const missed = missedIn(trial, question)
    const isWhole = missed?.mutation.kind === "body" && trial.target.state !== "unchanged"
    return isWhole ? { ...trial.target, otherTypes: [], finer: [] } : []
  })
  const starting = (yield* passingTests(claim)).filter(({ state }) => state === "unchanged")
  if (unseen.length === 0 || starting.length === 0) return []
  const recording = yield* recordSuite(claim)
  const trials = unseen.flatMap((target): Trial[] => {
    const passing = recording.testsOf(target.id).filter(({ result }) => result.status === "pass")
    const tests = new Set(passing.map(labelOf)).intersection(labelsOf(starting))
    return tests.size > 0 ? [{ target, tests, isCalled: true, attempts: [] }] : []
  })
  return yield* probe(trials, starting, { needsProof: false, named: new Set(), askForType: new Set() })
})

/** The run on the starting code, as a line of the report. */
const undoneProbe = ({ recording, functions }: NewTestsRecorded, explained: ReadonlySet<string>): StoredProbe[] => {
  const isRun = ({ id }: CodeFunction): boolean => recording.testsOf(id).some((test) => explained.has(labelOf(test)))
  const changed = functions.find((one) => one.state !== "unchanged" && isRun(one))
  if (!changed) return []
  const { file, name, span } = changed
  const caughtBy = [...explained].slice(0, 3)
  return [{ file, line: span.line, function: name, change: { kind: "undone" }, outcome: "noticed", caughtBy }]
}

const examine = Effect.fnUntraced(function* (
  claim: Submission,
  recorded: NewTestsRecorded | undefined,
): Steps<Examined, RuleNeeds> {
  if (!recorded || recorded.obstacle) return { ...NOTHING_EXAMINED, obstacle: recorded?.obstacle ?? null }
  const changesCode = (yield* codeChange(claim)).files.length > 0
  const onStart = changesCode && recorded.tests.length > 0 ? yield* onStartingCode(claim, recorded.tests) : NOT_TRIED
  const { failing, explained, stale, obstacle } = onStart
  if (obstacle || stale.length > 0) return { ...NOTHING_EXAMINED, obstacle, stale }

  const probe = proberFor(claim)
  const { trials, question } = yield* probeNewTests(claim, probe, recorded, onStart)
  // Tests that were not seen to run the code may run a built copy, which no probe reaches.
  const hollow = hollowIn(trials, question).filter(({ target }) => recorded.recording.reach(target.id) === "run")
  const retried = yield* probeStartingTests(claim, probe, hollow, question)
  const isNoticed = ({ attempts }: Trial): boolean => attempts.some(({ outcome }) => outcome === "noticed")
  // A refactor may have more functions than there are runs. Those that the starting tests run follow the ones tried.
  const allTriedAreCovered = retried.every((trial) => trial.attempts.length === 0 || isNoticed(trial))
  const isCovered = ({ target: { id } }: Trial): boolean =>
    retried.some(
      (trial) => trial.target.id === id && (isNoticed(trial) || (allTriedAreCovered && retried.some(isNoticed))),
    )

  const proof = noticingIn(trials, question).union(labelsOf(explained))
  return {
    ...NOTHING_EXAMINED,
    proving: [...labelsOf(failing)].filter((label) => proof.has(label)),
    unconfirmed: failing.filter(({ label }) => !proof.has(label)),
    missed: hollow.flatMap((trial) => {
      const missed = isCovered(trial) ? undefined : missedProbe(trial, question)
      return missed ? { probe: missed, isOfChange: trial.target.state !== "unchanged" } : []
    }),
    probes: [...undoneProbe(recorded, labelsOf(explained)), ...probesIn([...trials, ...retried])],
    wasCutShort: openSteps(trials, question).length > 0 || retried.some(({ attempts }) => attempts.length === 0),
  }
})

export const examineNewTests = once("probes", (claim) =>
  Effect.gen(function* () {
    const examined = yield* examine(claim, yield* recordNewTests(claim))
    const isSettled = examined.proving.length > 0 || examined.stale.length > 0 || examined.obstacle !== null
    const wider = isSettled ? undefined : yield* recordHeldBack(claim)
    return wider ? yield* examine(claim, wider) : examined
  }),
)
