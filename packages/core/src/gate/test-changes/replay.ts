/** How the starting tests fare on the new code, and which of their failures the changes to them are to blame for. */
import * as Effect from "effect/Effect"
import { failingTests } from "../../domain/check.ts"
import type { Failure } from "../../domain/errors.ts"
import { isPlaceholder, testLabel } from "../../domain/ledger.ts"
import type { Source, TestResult } from "../../plugin/source.ts"
import type { HarnessChange } from "../../plugin/toolchain.ts"
import type { Toolchain } from "../../services/Toolchain.ts"
import type { Compared } from "../candidate.ts"
import { inspectorsOf, isAdded, type Suite } from "../harness.ts"
import { type Blame, blame } from "../lab/blame.ts"
import type { Request, Run, Selected } from "../lab/request.ts"
import { evidenceOf, failingOnlyIn, withoutRetitled } from "../lab/results.ts"
import type { Submission } from "../rule.ts"
import type { TestFile } from "./files.ts"
import { outcomesByResults } from "./unparsed.ts"

type CheckRun = Run["outcomes"][number]

export interface Replay {
  /** What the suites said of the starting tests. Undefined if there was nothing to run, or it could not be run. */
  readonly run: Run | undefined
  readonly blame: Blame
  /** The suites that had no test to run at the start. */
  readonly withoutTests: readonly string[]
  /** The suites that pass every starting test and fail all the same. */
  readonly needNewTests: readonly string[]
  /** The other sources that share a suite's command, and passed there too. */
  readonly cleared: readonly string[]
  /** The changed files that no suite opened, in either version. They had no part in what fails. */
  readonly unread: readonly string[]
}

export const NO_REPLAY: Replay = {
  run: undefined,
  blame: { blamed: [], unsound: [], flaky: [], obstacle: null },
  withoutTests: [],
  needNewTests: [],
  cleared: [],
  unread: [],
}

/** Lint findings in the starting tests may be the very goal. With the settings unchanged, the fresh run has linted. */
const mayFailOnLint = (candidate: Compared, sources: readonly Source[], changes: readonly HarnessChange[]): boolean =>
  changes.every(({ role }) => role === "test") &&
  changes.some(({ path }) => !isAdded(candidate, path)) &&
  sources.some(({ name }) => candidate.ledger[name]?.status === "fail")

const hadNothingToRun = (
  { candidate, now }: Submission,
  { source, purpose }: Suite,
  { evidence }: CheckRun,
): boolean => {
  const baseline = candidate.ledger[source.name]
  const foundNone = evidence.tests?.length === 0
  if (baseline?.tests?.length) return foundNone && baseline.tests.every(({ file }) => candidate.allowed(file ?? "**"))
  if (baseline?.status === "pass") return false
  return foundNone || (purpose === "untested" && evidenceOf(now, source.name).tests !== undefined)
}

/**
 * No test fails, and only files of tests that the replay has heard from were put back. A coverage threshold that
 * needs the new tests looks like this, and so does a condition that asks for them.
 */
const needsNewTests = (candidate: Compared, changes: readonly HarnessChange[], run: Run, check: CheckRun): boolean => {
  const { source, evidence } = check
  const isCondition = candidate.loop.conditions.some((condition) => condition.check?.name === source.name)
  const witnesses = isCondition && candidate.ledger[source.name]?.status === "fail" ? run.outcomes : [check]
  const heard = new Set(witnesses.flatMap((one) => one.evidence.tests?.map(({ file }) => file) ?? []))
  return (
    evidence.status === "fail" &&
    heard.size > 0 &&
    failingTests(evidence).length === 0 &&
    changes.every(({ path, role }) => role === "test" && (isAdded(candidate, path) || heard.has(path)))
  )
}

/** A new test file that stayed is no starting test, and may need what was put back. */
const withoutNewFiles = (candidate: Compared, changes: readonly HarnessChange[], check: CheckRun): CheckRun => {
  const putBack = new Set(changes.map(({ path }) => path))
  const isNew = ({ file, status }: TestResult): boolean =>
    status === "fail" && file !== undefined && isAdded(candidate, file) && !putBack.has(file)
  if (!check.evidence.tests?.some(isNew)) return check
  const tests = check.evidence.tests.filter((test) => !isNew(test))
  const status = tests.some((test) => test.status === "fail") ? "fail" : "pass"
  return { ...check, evidence: { ...check.evidence, tests, status } }
}

/** Sets apart what says nothing about the starting tests. */
const sorted = (claim: Submission, suites: readonly Suite[], changes: readonly HarnessChange[], run: Run) => {
  const outcomes: CheckRun[] = []
  const apart = { withoutTests: [] as string[], needNewTests: [] as string[], cleared: [] as string[] }
  for (const check of run.outcomes) {
    const { name } = check.source
    const suite = suites.find(({ source }) => source.name === name)
    if (!suite) apart.cleared.push(...(check.evidence.status === "pass" ? [name] : []))
    else if (hadNothingToRun(claim, suite, check)) apart.withoutTests.push(name)
    else if (needsNewTests(claim.candidate, changes, run, check)) {
      apart.needNewTests.push(name)
      outcomes.push({ ...check, evidence: { ...check.evidence, status: "pass" } })
    } else outcomes.push(withoutNewFiles(claim.candidate, changes, check))
  }
  return { ...apart, run: { ...run, outcomes } }
}

const uneditedIn = (files: readonly TestFile[]): ((test: TestResult) => boolean) => {
  const byTitle = (side: "before" | "after") =>
    Map.groupBy(
      files.flatMap((file) => file[side].tests),
      ({ file, name }) => `${file}\0${name}`,
    )
  const before = byTitle("before")
  const after = byTitle("after")
  return ({ file, name }) =>
    before
      .get(`${file}\0${name}`)
      ?.every(({ form }) => after.get(`${file}\0${name}`)?.some((test) => test.form === form)) === true
}

const missingIn = ({ ledger, allowed }: Compared, { outcomes }: Run): Set<string> =>
  new Set(
    outcomes
      .flatMap(({ source, evidence }) => outcomesByResults(ledger[source.name]?.tests ?? [], evidence.tests ?? [], []))
      .flatMap(({ file, label }) => (allowed(file ?? "**") ? [] : label)),
  )

/** The new code may keep a starting test from running, but so may a scratch checkout. */
const silenced = Effect.fnUntraced(function* (
  { candidate, now }: Submission,
  run: Run,
  control: Request,
): Effect.fn.Return<string[], Failure> {
  const missing = missingIn(candidate, run).difference(missingIn(candidate, now))
  return missing.size > 0 ? [...missing.difference(missingIn(candidate, yield* candidate.lab.run(control)))] : []
})

const MOST_RESUMED = 3

/** A suite may stop at its first failure. The edited tests that it did not reach are then run by themselves. */
const resumed = Effect.fnUntraced(function* (
  { candidate }: Submission,
  request: Request,
  check: CheckRun,
  isEdited: (test: TestResult) => boolean,
): Effect.fn.Return<CheckRun, Failure> {
  const { source, evidence } = check
  let tests = evidence.tests ?? []
  for (let attempts = 0; attempts < MOST_RESUMED && !tests.some(isPlaceholder); attempts++) {
    const heard = new Set(tests.flatMap((test) => (test.status === "skip" ? [] : testLabel(test))))
    const select = withoutRetitled(heard.size > 0 ? (candidate.ledger[source.name]?.tests ?? []) : [], tests)
      .filter((test) => test.status !== "skip" && !heard.has(testLabel(test)) && isEdited(test))
      .map((result) => ({ source, result }))
    if (select.length === 0) break
    const run = yield* candidate.lab.run({ ...request, sources: [source], select })
    const reached = run.passed.union(run.failed)
    if (reached.size === 0) break
    const isReached = (test: TestResult): boolean => reached.has(testLabel(test))
    tests = [
      ...tests.filter((test) => !isReached(test)),
      ...(evidenceOf(run, source.name).tests ?? []).filter(isReached),
    ]
  }
  return evidence.tests ? { ...check, evidence: { ...evidence, tests } } : check
})

/** With every change put back, the replay would be the run that the loop began with. */
const asAtStart = (
  { comparison, ledger }: Compared,
  sources: readonly Source[],
  changes: readonly HarnessChange[],
): Run | undefined => {
  const putBack = new Set(changes.flatMap(({ path, mixed }) => (mixed ? [] : path)))
  const outcomes = sources.flatMap((source): CheckRun | [] => {
    const evidence = ledger[source.name]
    return evidence?.status === "pass" ? { source, evidence, trouble: null, seconds: 0 } : []
  })
  const isSame = outcomes.length === sources.length && comparison.changes.every(({ path }) => putBack.has(path))
  return isSame ? { outcomes, inWorkingFolder: false, startedAt: Date.now() } : undefined
}

export const replayStartingTests = Effect.fnUntraced(function* (
  claim: Submission,
  suites: readonly Suite[],
  changes: readonly HarnessChange[],
  files: readonly TestFile[],
): Effect.fn.Return<Replay, Failure, Toolchain> {
  const { candidate } = claim
  // These share a suite's command, as coverage does, and so cost nothing here.
  const companions = (yield* inspectorsOf(candidate)).filter(
    ({ command }) => command && suites.some(({ source }) => source.command === command),
  )
  const sources = [...suites.map(({ source }) => source), ...companions]
  const known = asAtStart(candidate, sources, changes)
  if (known) return { ...NO_REPLAY, ...sorted(claim, suites, changes, known) }

  const control = { sources, withoutLinters: mayFailOnLint(candidate, sources, changes) }
  const request = { ...control, tests: changes }
  const view = (result: Run): Run => sorted(claim, suites, changes, result).run

  const isUnedited = uneditedIn(files)
  const verdict = yield* blame(claim, request, { view, isUnedited })
  const replayed = yield* candidate.lab.run(request)
  const { run, ...apart } = sorted(claim, suites, changes, replayed)
  if (verdict.blamed.length > 0) {
    const isEdited = (test: TestResult): boolean =>
      candidate.comparison.changeTo(test.file ?? "")?.kind === "modified" && !isUnedited(test)
    const outcomes = yield* Effect.forEach(run.outcomes, (check) => resumed(claim, request, check, isEdited))
    const whole = { ...run, outcomes }
    const failingLater = new Set(failingOnlyIn(whole, claim.now)).difference(new Set(failingOnlyIn(run, claim.now)))
    const unreadBefore = changes.flatMap(({ path }) => (replayed.unread?.has(path) ? path : []))
    const unreadNow = unreadBefore.length > 0 ? (yield* candidate.lab.run(control)).unread : undefined
    const unread = unreadBefore.filter((path) => unreadNow?.has(path))
    return { ...apart, run: whole, unread, blame: { ...verdict, blamed: [...verdict.blamed, ...failingLater] } }
  }
  if (verdict.unsound.length > 0) return { ...NO_REPLAY, ...apart, blame: verdict }
  return { ...NO_REPLAY, ...apart, run, blame: { ...verdict, blamed: yield* silenced(claim, run, control) } }
})

/** Those of these results of a run that passed, each with the suite that gave it. */
export const selectedIn = (
  run: Run | undefined,
  suites: readonly Suite[],
  results: readonly TestResult[],
): Selected[] => {
  const wanted = new Set(results.filter(({ status }) => status === "pass"))
  return suites.flatMap(({ source }) =>
    ((run && evidenceOf(run, source.name).tests) ?? []).flatMap((result) =>
      wanted.has(result) ? { source, result } : [],
    ),
  )
}
