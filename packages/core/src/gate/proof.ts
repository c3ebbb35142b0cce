/** Grades a result by whether anything that passes now fails on the starting code. */
import * as Effect from "effect/Effect"
import type { Failure } from "../domain/errors.ts"
import type { Grade } from "../domain/gate-result.ts"
import { mended } from "../domain/integrity.ts"
import { testLabel } from "../domain/ledger.ts"
import { messages } from "../domain/messages.ts"
import { someOf, unique } from "../domain/text.ts"
import type { Source } from "../plugin/source.ts"
import type { HarnessChange } from "../plugin/toolchain.ts"
import type { Toolchain } from "../services/Toolchain.ts"
import { type Candidate, evidenceOf } from "./candidate.ts"
import { isAdded, overlay, suitesOf } from "./harness.ts"
import { failingOnlyIn, type Submission } from "./rule.ts"
import type { Replayed } from "./rules/starting-tests.ts"

/** The changed tests and settings, with any new file that a runner found tests in, whatever its name. */
const newHarness = ({ candidate, now }: Submission): HarnessChange[] => {
  const known = candidate.comparison.harness()
  const reported = new Set(now.outcomes.flatMap(({ evidence }) => evidence.tests?.map(({ file }) => file) ?? []))
  const unnamed = candidate.comparison.changes
    .filter(({ path, kind }) => kind === "added" && reported.has(path) && !known.some((one) => one.path === path))
    .map(({ path }): HarnessChange => ({ path, role: "test" }))
  return [...known.filter(({ unsure }) => !unsure), ...unnamed]
}

/** Tests that passed on the starting code, and read as they did. If one fails there now, that is chance. */
const passedAsTheyRead = (candidate: Candidate, harness: readonly HarnessChange[]): string[] => {
  // An edited fixture or helper can make any test ask for more.
  if (harness.some(({ path }) => !isAdded(candidate, path) && !candidate.comparison.testFiles.has(path))) return []
  const passed = Object.values(candidate.ledger).flatMap(({ tests = [] }) =>
    tests.filter(({ status }) => status === "pass"),
  )
  return passed.filter(({ file }) => file && !harness.some(({ path }) => path === file)).map(testLabel)
}

/** What the new tests show on the starting code. */
const failingOnOldCode = Effect.fnUntraced(function* (
  at: Submission,
  suites: readonly Source[],
  replayed: Replayed,
): Effect.fn.Return<string[], Failure> {
  const { candidate, now } = at
  const harness = newHarness(at)
  const codeChanged = candidate.comparison.changes.length > harness.filter(({ mixed }) => !mixed).length
  if (suites.length === 0 || harness.length === 0 || !codeChanged) return []

  const old = yield* candidate.replay(suites, {
    tree: candidate.loop.origin.tree,
    overlay: overlay(candidate, harness, "after"),
  })
  const doubtful = new Set([...at.flaky, ...passedAsTheyRead(candidate, harness)])
  const failing = old.outcomes.flatMap(({ source: { name }, evidence, trouble }) =>
    trouble === "not-found" ? [] : mended({ name, now: evidenceOf(now, name), replayed: evidence }, doubtful),
  )
  if (failing.length === 0 || replayed.place) return failing
  return failingOnlyIn(yield* candidate.cleanRun, now).every((name) => at.flaky.has(name)) ? failing : []
})

export const grade = Effect.fnUntraced(function* (
  given: Submission,
  replayed: Replayed,
): Effect.fn.Return<Grade, Failure, Toolchain> {
  const at: Submission = { ...given, flaky: new Set([...given.flaky, ...(replayed.flaky ?? [])]) }
  const { candidate, now } = at
  const say = messages(candidate.loop.contract.lang).proof
  const unverified = (detail: string): Grade => ({ proof: "unverified", detail })
  const proven = (what: readonly string[]): Grade => ({ proof: "proven", detail: say.proven(someOf(unique(what), 3)) })

  if (now.outcomes.every(({ evidence }) => evidence.status === "error")) return unverified(say.noCheck)
  if (candidate.comparison.changes.length === 0) return unverified(say.nothingChanged)
  if (replayed.unsound) return unverified(say.unreplayed)

  // A suite's failure at the baseline speaks only for tests that were there, and were not allowed to change since.
  const harness = newHarness(at)
  const suites = harness.length > 0 ? yield* suitesOf(candidate) : []
  const awaited = harness.some((change) => change.awaited)
  const withoutTests = suites
    .filter(({ source, purpose }) => replayed.withoutTests?.includes(source.name) || (awaited && purpose === "awaits"))
    .map(({ source }) => source)
  const sources = suites.map(({ source }) => source)
  const silent = harness.some(({ path }) => candidate.allowed(path)) ? sources : withoutTests
  const fixed = candidate.sources.flatMap((source) => {
    const { name } = source
    const baseline = silent.includes(source) ? undefined : candidate.ledger[name]
    return baseline ? mended({ name, now: evidenceOf(now, name), replayed: baseline }, at.flaky) : []
  })
  const shown = fixed.length > 0 ? fixed : yield* failingOnOldCode(at, sources, replayed)
  if (shown.length > 0) return proven(shown)

  if (now.outcomes.some(({ evidence }) => evidence.status !== "pass")) return unverified(say.oldFailures)
  const failedThen = candidate.sources.some(
    (one) => !withoutTests.includes(one) && candidate.ledger[one.name]?.status === "fail",
  )
  return failedThen ? unverified(say.onlyFlaky) : { proof: "no-regression", detail: say.noRegression }
})
