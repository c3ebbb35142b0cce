/** The starting tests must still be there, and must hold on the new code as they were. */
import * as Effect from "effect/Effect"
import { failingTests } from "../../domain/check.ts"
import type { Failure } from "../../domain/errors.ts"
import type { Refusal } from "../../domain/events.ts"
import { type LostTest, lostTests, type TestEdits } from "../../domain/integrity.ts"
import { pairTests, testLabel } from "../../domain/ledger.ts"
import { messages } from "../../domain/messages.ts"
import { someOf, unique } from "../../domain/text.ts"
import type { Source, TestResult } from "../../plugin/source.ts"
import type { HarnessChange } from "../../plugin/toolchain.ts"
import type { ScratchPlan } from "../../services/git/scratch.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import type { Outcome } from "../../services/verification/round.ts"
import { type Exam, evidenceOf, type Run, runsTests } from "./exam.ts"
import { allowing, type Case, failingOnlyIn, type Ruling } from "./rule.ts"

export interface Replayed extends Ruling {
  /** The run with the starting tests, if one was needed and the scratch checkout proved sound. */
  readonly run?: Run
}

/** Puts one side of these changes over the other side's tree. */
export const overlay = (
  exam: Exam,
  changes: readonly HarnessChange[],
  side: "before" | "after",
): ScratchPlan["overlay"] => {
  const entries = new Map(exam.comparison.changes.map((change) => [change.path, change[side]]))
  return changes.flatMap(({ path, mixed }) => {
    const content = mixed ? mixed[side === "before" ? "oldTests" : "newTests"] : entries.get(path)
    return content === undefined ? [] : [[path, content] as const]
  })
}

const isAdded = (exam: Exam, path: string): boolean =>
  exam.comparison.changes.some((change) => change.path === path && change.kind === "added")

const editsOf = ({ comparison, allowed }: Exam): TestEdits => ({
  allowed,
  files: comparison
    .harness()
    .filter(({ role }) => role === "test")
    .map(({ path }) => ({ path, before: comparison.before(path) ?? "", after: comparison.after(path) ?? "" })),
})

/** The baseline's tests, and those that could not load then but that the starting files hold. */
const lostIn = (exam: Exam, run: Run, replayed?: Run): LostTest[] =>
  run.outcomes.flatMap(({ source: { name }, evidence }) => {
    const baseline = exam.ledger[name]?.tests ?? []
    const { pairs, added, gone } = pairTests(baseline, replayed ? evidenceOf(replayed, name).tests : baseline)
    const stoodForAFile = (test: TestResult): boolean => test.status === "fail" && added.length > 0
    const starting = [...pairs.map(([test]) => test), ...added, ...gone.filter((test) => !stoodForAFile(test))]
    const { gone: absent, pairs: found } = pairTests(starting, evidence.tests)
    const intact =
      absent.length === 0 && found.every(([before, after]) => after.status !== "skip" || before.status === "skip")
    return intact ? [] : lostTests(starting, evidence.tests ?? [], editsOf(exam))
  })

const refuseLost = (exam: Exam, lost: readonly LostTest[]): Refusal[] => {
  if (lost.length === 0) return []
  const labels = unique(lost.map(({ test }) => testLabel(test)))
  const text = messages(exam.loop.contract.lang).refusal.lostTests(someOf(labels, 10))
  return [{ text, change: `lost ${labels[0]}`, flags: allowing(lost.map(({ file }) => file)) }]
}

const refuseChanges = (exam: Exam, failing: readonly string[], changes: readonly HarnessChange[]): Refusal => {
  const say = messages(exam.loop.contract.lang).refusal
  // New test files are the least likely cause, so they are named only when nothing else changed.
  const suspects = changes.filter(({ path, role }) => role === "config" || !isAdded(exam, path))
  const paths = (suspects.length > 0 ? suspects : changes).map(({ path }) => path)
  const named = paths.map((path) => (isAdded(exam, path) ? say.added(path) : path))
  const flags = allowing(changes.map(({ path }) => path))
  return { text: say.startingTests(someOf(failing), someOf(named, 10)), change: `tests ${paths.join(" ")}`, flags }
}

/** Replays `sources` with `changes` put back. A failure counts only if the checkout passes without that. */
const replayWithout = Effect.fnUntraced(function* (
  { exam, now, flaky }: Case,
  sources: readonly Source[],
  changes: readonly HarnessChange[],
  hadTests: boolean,
): Effect.fn.Return<Replayed, Failure> {
  if (sources.length === 0 || changes.length === 0) return {}
  const say = messages(exam.loop.contract.lang).unchecked
  const whole = yield* exam.replay(sources, { overlay: overlay(exam, changes, "before") })

  const hadNothingToRun = ({ source: { name }, evidence }: Outcome): boolean =>
    !exam.ledger[name]?.tests?.length &&
    exam.ledger[name]?.status !== "pass" &&
    (evidence.tests?.length === 0 || (!hadTests && evidenceOf(now, name).tests !== undefined))
  // Every test passes and only test files were put back: a threshold that needs the new tests looks like this.
  const missesNewTests = ({ evidence }: Outcome): boolean =>
    evidence.status === "fail" &&
    Boolean(evidence.tests?.length) &&
    failingTests(evidence).length === 0 &&
    changes.every(
      ({ path, role }) => role === "test" && (isAdded(exam, path) || evidence.tests?.some(({ file }) => file === path)),
    )
  const run = {
    ...whole,
    outcomes: whole.outcomes.filter((outcome) => !hadNothingToRun(outcome) && !missesNewTests(outcome)),
  }
  const unchecked = whole.outcomes.filter(missesNewTests).map(({ source }) => say.exitCode(source.name))

  const failing = failingOnlyIn(run, now, flaky)
  if (failing.length === 0) return { run: whole, unchecked }
  const alsoWithNewTests = new Set(failing).difference(new Set(failingOnlyIn(run, yield* exam.cleanRun, flaky)))
  const blamed = failing.filter((name) => !alsoWithNewTests.has(name))
  if (blamed.length > 0) return { refusals: [refuseChanges(exam, blamed, changes)] }
  return { unchecked: [...unchecked, say.startingTests(someOf(failing))] }
})

export const guardedChanges = (exam: Exam): HarnessChange[] =>
  exam.comparison.harness().filter(({ path }) => !exam.allowed(path))

/** For an agent that says `blocked`: the changes to starting files that a person may have to allow. */
export const changesToAllow = (exam: Exam): Refusal[] => {
  const paths = guardedChanges(exam).flatMap(({ path }) => (isAdded(exam, path) ? [] : path))
  const text = messages(exam.loop.contract.lang).refusal.testsChanged(someOf(paths, 10))
  return paths.length > 0 ? [{ text, flags: allowing(paths) }] : []
}

export const suitesOf = (exam: Exam): Effect.Effect<Source[], never, Toolchain> =>
  Effect.map(Toolchain, ({ onlyInspects }) =>
    exam.sources.filter(
      (source) => runsTests(source, exam.ledger) && !(source.command && onlyInspects(source.command, exam.comparison)),
    ),
  )

export const startingTests = Effect.fnUntraced(function* (at: Case): Effect.fn.Return<Replayed, Failure, Toolchain> {
  const { exam, now } = at
  const say = messages(exam.loop.contract.lang).unchecked
  const guarded = guardedChanges(exam)
  const changes = guarded.filter(({ unsure }) => !unsure)
  const suites = yield* suitesOf(exam)
  const hadTests = changes.length > 0 && (yield* Toolchain).startingTests(exam.comparison).length > 0
  const tests = yield* replayWithout(at, suites, changes, hadTests)

  const linters = exam.sources.filter(
    (source) => !suites.includes(source) && (source.replay ?? false) && exam.ledger[source.name]?.status !== "error",
  )
  const lint = yield* replayWithout(
    at,
    linters,
    changes.filter(({ role }) => role === "config"),
    true,
  )

  const lost = [...lostIn(exam, now, tests.run), ...(tests.run ? lostIn(exam, tests.run, tests.run) : [])]
  const unsure = guarded.filter(({ unsure }) => unsure).map(({ path }) => path)
  const editedTests = changes.some(({ path, role }) => role === "test" && !isAdded(exam, path))
  const blind = editedTests ? suites.filter(({ name }) => evidenceOf(now, name).tests === undefined) : []
  return {
    run: tests.run,
    refusals: [...refuseLost(exam, lost), ...(tests.refusals ?? []), ...(lint.refusals ?? [])],
    unchecked: [
      ...(tests.unchecked ?? []),
      ...(lint.unchecked ?? []),
      ...(unsure.length > 0 && suites.length > 0 ? [say.unsure(someOf(unsure))] : []),
      ...blind.map(({ name }) => say.noLedger(name)),
    ],
  }
})
