/** The starting tests and settings must hold on the new code as they were. */
import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors.ts"
import type { Refusal } from "../../domain/gate-result.ts"
import { messages } from "../../domain/messages.ts"
import { inFiles } from "../../domain/refusal.ts"
import { someOf } from "../../domain/text.ts"
import type { Source } from "../../plugin/source.ts"
import type { HarnessChange } from "../../plugin/toolchain.ts"
import type { Toolchain } from "../../services/Toolchain.ts"
import { type Blame, blame } from "../blame.ts"
import type { Candidate } from "../candidate.ts"
import { guardedChanges, isAdded, overlay, suitesOf } from "../harness.ts"
import { replayTests } from "../replay-tests.ts"
import { allowing, type Rule, type Ruling, type Submission, saying, together } from "../rule.ts"
import { keptTests } from "./lost-tests.ts"

export type { Replayed } from "../rule.ts"

/** For an agent that says `blocked`: the changes to starting files that a person may have to allow. */
export const changesToAllow = (candidate: Candidate): Refusal[] => {
  const all = guardedChanges(candidate).map(({ path }) => path)
  const edited = all.filter((path) => !isAdded(candidate, path))
  const text = messages(candidate.loop.contract.lang).refusal.testsChanged(someOf(edited, 10))
  return edited.length > 0 ? [{ text, flags: allowing(all) }] : []
}

const rulingOn = (
  candidate: Candidate,
  changes: readonly HarnessChange[],
  { blamed, unsound, flaky }: Blame,
): Ruling => {
  const say = messages(candidate.loop.contract.lang)
  const unchecked = [...saying(say.unchecked.startingTests, unsound), ...saying(say.unchecked.flaky, flaky)]
  if (blamed.length === 0) return { unchecked, flaky }
  // New test files are the least likely cause, so they are named only when nothing else changed.
  const suspects = changes.filter(({ path, role }) => role === "config" || !isAdded(candidate, path))
  const paths = (suspects.length > 0 ? suspects : changes).map(({ path }) => path)
  const named = paths.map((path) => (isAdded(candidate, path) ? say.refusal.added(path) : path))
  const text = say.refusal.startingTests(someOf(blamed), someOf(named, 10))
  return { refusals: [{ subjects: inFiles(paths), text, flags: allowing(changes.map(({ path }) => path)) }] }
}

/** Linters and measurements must see the new tests, so only the settings are put back for them. */
const startingSettings = Effect.fnUntraced(function* (
  at: Submission,
  sources: readonly Source[],
  changes: readonly HarnessChange[],
): Effect.fn.Return<Ruling, Failure> {
  const { candidate } = at
  const settings = changes.filter(({ role }) => role === "config")
  if (sources.length === 0 || settings.length === 0) return {}
  const again = candidate.replay(sources, { overlay: overlay(candidate, settings, "before") })
  return rulingOn(candidate, settings, yield* blame(at, { first: yield* again, again, control: candidate.cleanRun }))
})

const judge = Effect.fnUntraced(function* (at: Submission): Effect.fn.Return<Ruling, Failure, Toolchain> {
  const { candidate } = at
  const say = messages(candidate.loop.contract.lang).unchecked
  const guarded = guardedChanges(candidate)
  if (candidate.comparison.harness().length === 0) return yield* keptTests(at, [], undefined)

  const changes = guarded.filter(({ unsure }) => !unsure)
  const unsure = guarded.flatMap(({ path, unsure }) => (unsure ? path : []))
  const all = yield* suitesOf(candidate)
  const suites = all.filter(({ purpose }) => purpose !== "awaits")
  const others = candidate.sources.filter(
    (source) =>
      source.replay &&
      !all.some((suite) => suite.source === source) &&
      candidate.ledger[source.name]?.status !== "error",
  )
  const doubts: Ruling = { unchecked: candidate.sources.length > 0 ? saying(say.unsure, unsure) : [] }
  if (changes.length === 0 || suites.length === 0)
    return together(yield* keptTests(at, suites, undefined), yield* startingSettings(at, others, changes), doubts)

  const companions = others.filter(({ command }) => command && suites.some(({ source }) => source.command === command))
  const replay = replayTests(at, suites, companions, changes)
  const { run, withoutTests, belowThreshold, cleared } = yield* replay
  const again = Effect.provideContext(replay, yield* Effect.context<Toolchain>()).pipe(Effect.map(({ run }) => run))
  const found = yield* blame(at, { first: run, again, control: candidate.cleanRun })
  const held = found.blamed.length + found.unsound.length === 0
  const tests = together(yield* keptTests(at, suites, held ? run : undefined), rulingOn(candidate, changes, found))
  if (tests.refusals.length > 0) return tests

  const uncleared = others.filter(({ name }) => !cleared.includes(name))
  const thresholds: Ruling = { unchecked: belowThreshold.map(say.exitCode) }
  return {
    ...together(tests, yield* startingSettings(at, uncleared, changes), thresholds, doubts),
    replayed: { place: held && run.outcomes.length > 0 ? run.place : undefined, unsound: !held, withoutTests },
  }
})

export const startingTests: Rule = { name: "starting-tests", judge }
