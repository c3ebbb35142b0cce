/** Runs the suites with the starting tests on the new code, and sets apart what says nothing about those tests. */
import * as Effect from "effect/Effect"
import { failingTests } from "../domain/check.ts"
import type { Failure } from "../domain/errors.ts"
import type { Source, TestResult } from "../plugin/source.ts"
import type { HarnessChange, Unlinted } from "../plugin/toolchain.ts"
import { Toolchain } from "../services/Toolchain.ts"
import type { Outcome } from "../services/verification/round.ts"
import { type Compared, evidenceOf, type Run } from "./candidate.ts"
import { isAdded, overlay, type Suite } from "./harness.ts"
import type { Submission } from "./rule.ts"

export interface TestReplay {
  /** The outcomes that speak of the starting tests. */
  readonly run: Run
  /** The suites that had no test to run at the start. */
  readonly withoutTests: readonly string[]
  /** The suites that pass every starting test and fail all the same. */
  readonly belowThreshold: readonly string[]
  /** The companions that pass even with the starting tests. */
  readonly cleared: readonly string[]
}

export const unlinted = (source: Source, { command: rewrite }: Unlinted): Source => ({
  ...source,
  check: (ctx) => {
    const typed = source.command ?? ""
    const exec: typeof ctx.exec = (command, options) =>
      ctx.exec(typeof command === "string" ? command.replace(typed, () => rewrite(typed)) : command, options)
    return source.check({ ...ctx, exec })
  },
})

/** Lint findings in the starting tests may be the very goal. With the settings unchanged, the fresh run has linted. */
const mayFailOnLint = (candidate: Compared, sources: readonly Source[], changes: readonly HarnessChange[]): boolean =>
  changes.every(({ role }) => role === "test") &&
  changes.some(({ path }) => !isAdded(candidate, path)) &&
  sources.some(({ name }) => candidate.ledger[name]?.status === "fail")

const hadNothingToRun = (
  { candidate, now }: Submission,
  { source, purpose }: Suite,
  { evidence }: Outcome,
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
const missesNewTests = (
  candidate: Compared,
  changes: readonly HarnessChange[],
  whole: Run,
  outcome: Outcome,
): boolean => {
  const { source, evidence } = outcome
  const isCondition = candidate.loop.conditions.some(({ check }) => check?.name === source.name)
  const witnesses = isCondition && candidate.ledger[source.name]?.status === "fail" ? whole.outcomes : [outcome]
  const heard = new Set(witnesses.flatMap((one) => one.evidence.tests?.map(({ file }) => file) ?? []))
  return (
    evidence.status === "fail" &&
    heard.size > 0 &&
    failingTests(evidence).length === 0 &&
    changes.every(({ path, role }) => role === "test" && (isAdded(candidate, path) || heard.has(path)))
  )
}

/** A new test file that stayed is no starting test, and may need what was put back. */
const withoutNewcomers = (candidate: Compared, changes: readonly HarnessChange[], outcome: Outcome): Outcome => {
  const putBack = new Set(changes.map(({ path }) => path))
  const isNewcomer = ({ file, status }: TestResult): boolean =>
    status === "fail" && file !== undefined && isAdded(candidate, file) && !putBack.has(file)
  if (!outcome.evidence.tests?.some(isNewcomer)) return outcome
  const tests = outcome.evidence.tests.filter((test) => !isNewcomer(test))
  const status = tests.some((test) => test.status === "fail") ? "fail" : "pass"
  return { ...outcome, evidence: { ...outcome.evidence, tests, status } }
}

/** `companions` share a suite's command, as coverage does, and so cost nothing here. */
export const replayTests = Effect.fnUntraced(function* (
  at: Submission,
  suites: readonly Suite[],
  companions: readonly Source[],
  changes: readonly HarnessChange[],
): Effect.fn.Return<TestReplay, Failure, Toolchain> {
  const { candidate } = at
  const sources = [...suites.map(({ source }) => source), ...companions]
  const bare = mayFailOnLint(candidate, sources, changes)
    ? yield* candidate.comparison.ask((yield* Toolchain).withoutLinters)
    : undefined
  const whole = yield* candidate.replay(bare ? sources.map((source) => unlinted(source, bare)) : sources, {
    overlay: [...overlay(candidate, changes, "before"), ...(bare?.files ?? [])],
  })

  const [outcomes, withoutTests, belowThreshold, cleared]: [Outcome[], string[], string[], string[]] = [[], [], [], []]
  for (const outcome of whole.outcomes) {
    const { name } = outcome.source
    const suite = suites.find(({ source }) => source.name === name)
    if (!suite) cleared.push(...(outcome.evidence.status === "pass" ? [name] : []))
    else if (hadNothingToRun(at, suite, outcome)) withoutTests.push(name)
    else if (missesNewTests(candidate, changes, whole, outcome)) {
      belowThreshold.push(name)
      outcomes.push({ ...outcome, evidence: { ...outcome.evidence, status: "pass" } })
    } else outcomes.push(withoutNewcomers(candidate, changes, outcome))
  }
  return { run: { ...whole, outcomes }, withoutTests, belowThreshold, cleared }
})
