/** All that is observed of the changes to tests. Any rule may ask, and it is worked out once a claim. */
import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors.ts"
import { pairTests, testLabel } from "../../domain/ledger.ts"
import { unique } from "../../domain/text.ts"
import type { TestResult } from "../../plugin/source.ts"
import type { HarnessChange } from "../../plugin/toolchain.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import { guardedChanges, isAdded, type Suite, suitesOf } from "../harness.ts"
import { evidenceOf } from "../lab/results.ts"
import { type CodeFile, changedHarness, eachFile, judgingFiles } from "../observe/change.ts"
import { once } from "../once.ts"
import type { Submission } from "../rule.ts"
import type { Changes } from "./changes.ts"
import { type TestFile, type Version, versionOf } from "./files.ts"
import { type EditedHelper, editedHelpersIn, isWeakened } from "./helpers.ts"
import { fileChangeOf } from "./items.ts"
import { needsApproval, outcomesOf, type Runs, type TestOutcome } from "./outcomes.ts"
import { renamesIn } from "./renames.ts"
import { NO_REPLAY, type Replay, replayStartingTests } from "./replay.ts"
import { failuresOf, type SupportFile, suspectsAmong } from "./support.ts"
import { outcomesByResults, shrunken } from "./unparsed.ts"

export interface TestChanges extends Changes, Pick<Runs, "hasUnnamedTests"> {
  readonly suites: readonly Suite[]
  readonly replay: Replay & { readonly unsound: boolean }
  /** What the replay put back. */
  readonly putBack: readonly string[]
  /** Files of tests that cannot be told apart, and that lost some of their text. */
  readonly shrunkenScripts: readonly string[]
  /** Empty where all the changed test files are new. */
  readonly files: readonly TestFile[]
  /** Those that lost or loosened an assertion, and are in no item. */
  readonly weakenedHelpers: readonly EditedHelper[]
  /** What a person must approve. With no test it is the whole file. */
  readonly awaiting: readonly { readonly file: string | null; readonly test: string | null }[]
}

const readTestFiles = Effect.fnUntraced(function* (claim: Submission): Effect.fn.Return<TestFile[], never, Toolchain> {
  const { outline } = yield* Toolchain
  const { before, after } = claim.candidate.comparison
  const changes = changedHarness(claim).filter(({ role }) => role === "test")
  const paths = unique(changes.map(({ path }) => path))
  const withCode = new Set(changes.flatMap(({ path, mixed }) => (mixed ? path : [])))
  // New files matter here only as places to which a starting test may have gone.
  if (paths.every((path) => before(path) === undefined)) return []
  return yield* eachFile(paths, (path) => ({
    path,
    before: versionOf(outline, path, before(path)),
    after: versionOf(outline, path, after(path)),
    holdsCode: withCode.has(path),
  }))
})

/** With the files that only moved, since the tests name their paths. */
const codeFilesOf = (claim: Submission): CodeFile[] => {
  const { changes, before, after } = claim.candidate.comparison
  const judging = judgingFiles(claim)
  return changes.flatMap(({ path }) =>
    judging.has(path) ? [] : { path, before: before(path) ?? "", after: after(path) ?? "" },
  )
}

const MOST_LOOKED_FOR = 50

/** A short one, such as `request(app)`, may stand in every file, and each of those would be parsed. */
const longestAssertingLine = ({ before }: TestOutcome): string[] =>
  (before?.assertions ?? [])
    .flatMap(({ text }) => text.split("\n").map((line) => line.trim()))
    .sort((a, b) => b.length - a.length)
    .slice(0, 1)

/** The unchanged files that hold an assertion of a removed test, and so perhaps its duplicate. */
const filesRepeating = Effect.fnUntraced(function* (
  { candidate: { comparison } }: Submission,
  outcomes: readonly TestOutcome[],
): Effect.fn.Return<Version[], Failure, Toolchain> {
  const removed = outcomes.filter(({ kind, holds, successors }) => kind === "removed" && holds && !successors.length)
  if (removed.length === 0 || removed.length > MOST_LOOKED_FOR) return []
  const { outline } = yield* Toolchain
  const lines = unique(removed.flatMap(longestAssertingLine))
  const texts = yield* comparison.ask((changes) =>
    unique(lines.flatMap(changes.mentioning))
      .filter((path) => !comparison.changeTo(path))
      .map((path) => ({ path, text: changes.after(path) })),
  )
  return texts.map(({ path, text }) => versionOf(outline, path, text))
})

const runsOf = ({ candidate, now }: Submission, suites: readonly Suite[], { run, blame }: Replay): Runs => {
  const names = now.outcomes.flatMap(({ source }) => (source.advisory ? [] : source.name))
  return {
    atStart: names.map((name) => candidate.ledger[name]?.tests ?? []),
    now: names.map((name) => evidenceOf(now, name).tests ?? []),
    replayed: names.map((name) => (run && evidenceOf(run, name).tests) ?? []),
    blamed: new Set(blame.blamed),
    hasUnnamedTests: suites.some(({ source, purpose }) => purpose === "tests" && !evidenceOf(now, source.name).tests),
  }
}

/** Of the tests that are known by their results alone. */
const byResults = (runs: Runs, files: readonly TestFile[], isMeant: (test: TestResult) => boolean): TestOutcome[] =>
  runs.atStart.flatMap((started, index) => {
    const now = runs.now[index] ?? []
    const replayed = runs.replayed[index] ?? []
    const held = new Set(replayed.flatMap((test) => (test.status === "pass" ? testLabel(test) : [])))
    // Tests that could not load at the start are first seen when the starting files run on the new code.
    const unknown = (results: readonly TestResult[]): readonly TestResult[] => pairTests(started, results).added
    const late = outcomesByResults(unknown(replayed), unknown(now), files, isMeant)
    return [
      ...outcomesByResults(started, now, files, isMeant),
      ...late.map((outcome) => ({ ...outcome, passedAtStart: null })),
    ].map((outcome) => ({
      ...outcome,
      holds: held.has(outcome.label) || (runs.blamed.has(outcome.label) ? false : null),
    }))
  })

/** A file of tests that was deleted goes on in the file to which its tests went. */
const supportFiles = Effect.fnUntraced(function* (
  { candidate: { comparison } }: Submission,
  changes: readonly HarnessChange[],
  files: readonly TestFile[],
  outcomes: readonly TestOutcome[],
): Effect.fn.Return<SupportFile[], never, Toolchain> {
  const { outline } = yield* Toolchain
  const byPath = new Map(files.map((file) => [file.path, file]))
  const movedTo = new Map(outcomes.flatMap(({ file, successors: [first] }) => (first ? [[file, first.file]] : [])))
  return changes.map((change) => {
    const { path, mixed } = change
    const how = comparison.changeTo(path)?.kind ?? "modified"
    const file = byPath.get(path)
    if (!file?.before.tests.length) return { ...change, how }
    const before = mixed?.oldTests === undefined ? file.before : versionOf(outline, path, mixed.oldTests)
    const home = (how === "deleted" && byPath.get(movedTo.get(path) ?? "")) || file
    return { ...change, how, testFile: { ...home, before } }
  })
})

const observe = Effect.fnUntraced(function* (claim: Submission): Effect.fn.Return<TestChanges, Failure, Toolchain> {
  const { candidate } = claim
  const { comparison, allowed } = candidate
  const { outline, declaredTests } = yield* Toolchain
  const changes = guardedChanges(candidate).filter(({ unsure }) => !unsure)
  const suites = changes.length > 0 ? (yield* suitesOf(candidate)).filter(({ purpose }) => purpose !== "awaits") : []
  const files = yield* readTestFiles(claim)
  // This is the first use of the files' tokens, which are slow to read, so it goes a file at a time.
  const editedHelpers = (yield* eachFile(files, editedHelpersIn)).flat()
  const replay = suites.length > 0 ? yield* replayStartingTests(claim, suites, changes, files) : NO_REPLAY
  const runs = runsOf(claim, suites, replay)

  const renames = renamesIn(outline, files, files.length > 0 ? codeFilesOf(claim) : [])
  const first = outcomesOf({ files, renames, editedHelpers, unchanged: [] }, runs)
  const unchanged = yield* filesRepeating(claim, first.outcomes)
  const parsed = unchanged.length > 0 ? outcomesOf({ files, renames, editedHelpers, unchanged }, runs) : first

  // A suite that names no tests may run any file in which no parser finds one.
  const reported = new Set([...runs.atStart, ...runs.now].flat().map(({ file }) => file))
  const unlisted = files.filter(({ before }) => before.text && before.tests.length === 0)
  const unheard = new Set(runs.hasUnnamedTests ? unlisted.filter(({ path }) => !reported.has(path)) : [])
  const titlesIn = (some: Iterable<TestFile>, side: "before" | "after"): TestResult[] =>
    [...some].flatMap((file) => declaredTests(file.path, file[side].text))
  const byTitles =
    unheard.size > 0 ? outcomesByResults(titlesIn(unheard, "before"), titlesIn(files, "after"), files) : []
  const unparsed = [
    ...byResults(runs, files, (test) => !parsed.isDeclared(test) && !isAdded(candidate, test.file ?? "")),
    ...byTitles.map((outcome) => ({ ...outcome, passedAtStart: null })),
  ]
  const isAllowed = ({ file }: TestOutcome): boolean =>
    file === undefined ? allowed("**") || files.some(({ path }) => allowed(path)) : allowed(file)
  const outcomes = [...parsed.outcomes, ...new Map(unparsed.map((one) => [one.label, one])).values()].filter(
    (outcome) => !isAllowed(outcome),
  )

  const mixed = new Set(comparison.harness().flatMap((change) => (change.mixed ? change.path : [])))
  const scripts = unlisted
    .filter(({ path, after }) => after.text && !mixed.has(path) && !allowed(path))
    .filter((file) => comparison.testFiles.has(file.path) || unheard.has(file))
  const failing = failuresOf(runs, outcomes)
  const support = failing.length > 0 ? yield* supportFiles(claim, changes, files, outcomes) : []
  const suspects = suspectsAmong(support, runs, outcomes, replay.unread).map((one) => ({
    ...one,
    ...fileChangeOf(claim, one),
  }))
  const suspected = new Set(suspects.map(({ path }) => path))
  return {
    suites,
    hasUnnamedTests: runs.hasUnnamedTests,
    replay: { ...replay, unsound: replay.blame.unsound.length > 0 },
    putBack: changes.map(({ path }) => path),
    outcomes,
    renames,
    failing,
    suspects,
    shrunkenScripts: failing.length > 0 ? [] : shrunken(scripts, files, outcomes),
    files,
    weakenedHelpers: editedHelpers.filter(({ file }) => !allowed(file) && !suspected.has(file)).filter(isWeakened),
    awaiting: [
      ...outcomes.filter(needsApproval).map(({ file = null, name }) => ({ file, test: name })),
      ...suspects.map(({ path, testFile }) => ({ file: testFile?.path ?? path, test: null })),
    ],
  }
})

export const testChanges = once("test-changes", observe)
