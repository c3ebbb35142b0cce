/** Grades a result by whether anything that passes now fails on the starting code. */
import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors.ts"
import type { Grade } from "../../domain/events.ts"
import { mended } from "../../domain/integrity.ts"
import { testLabel } from "../../domain/ledger.ts"
import { messages } from "../../domain/messages.ts"
import { someOf, unique } from "../../domain/text.ts"
import type { Source } from "../../plugin/source.ts"
import type { HarnessChange } from "../../plugin/toolchain.ts"
import type { Toolchain } from "../../services/Toolchain.ts"
import { type Exam, evidenceOf } from "./exam.ts"
import { isAdded, overlay, suitesOf } from "./harness.ts"
import { type Case, failingOnlyIn } from "./rule.ts"
import type { Replayed } from "./starting-tests.ts"

/** The changed tests and settings, with any new file that a runner found tests in, whatever its name. */
const newHarness = ({ exam, now }: Case): HarnessChange[] => {
  const known = exam.comparison.harness()
  const reported = new Set(now.outcomes.flatMap(({ evidence }) => evidence.tests?.map(({ file }) => file) ?? []))
  const unnamed = exam.comparison.changes
    .filter(({ path, kind }) => kind === "added" && reported.has(path) && !known.some((one) => one.path === path))
    .map(({ path }): HarnessChange => ({ path, role: "test" }))
  return [...known.filter(({ unsure }) => !unsure), ...unnamed]
}

/** Tests that passed on the starting code, and read as they did. If one fails there now, that is chance. */
const passedAsTheyRead = (exam: Exam, harness: readonly HarnessChange[]): string[] => {
  // An edited fixture or helper can make any test ask for more.
  if (harness.some(({ path }) => !isAdded(exam, path) && !exam.comparison.testFiles.has(path))) return []
  const passed = Object.values(exam.ledger).flatMap(({ tests = [] }) => tests.filter(({ status }) => status === "pass"))
  return passed.filter(({ file }) => file && !harness.some(({ path }) => path === file)).map(testLabel)
}

/** What the new tests show on the starting code. */
const failingOnOldCode = Effect.fnUntraced(function* (
  at: Case,
  suites: readonly Source[],
  replayed: Replayed,
): Effect.fn.Return<string[], Failure> {
  const { exam, now } = at
  const harness = newHarness(at)
  const codeChanged = exam.comparison.changes.length > harness.filter(({ mixed }) => !mixed).length
  if (suites.length === 0 || harness.length === 0 || !codeChanged) return []

  const old = yield* exam.replay(suites, { tree: exam.loop.origin.tree, overlay: overlay(exam, harness, "after") })
  const doubtful = new Set([...at.flaky, ...passedAsTheyRead(exam, harness)])
  const failing = old.outcomes.flatMap(({ source: { name }, evidence, trouble }) =>
    trouble === "not-found" ? [] : mended({ name, now: evidenceOf(now, name), replayed: evidence }, doubtful),
  )
  if (failing.length === 0 || replayed.place) return failing
  return failingOnlyIn(yield* exam.cleanRun, now).every((name) => at.flaky.has(name)) ? failing : []
})

export const grade = Effect.fnUntraced(function* (
  given: Case,
  replayed: Replayed,
): Effect.fn.Return<Grade, Failure, Toolchain> {
  const at: Case = { ...given, flaky: new Set([...given.flaky, ...(replayed.flaky ?? [])]) }
  const { exam, now } = at
  const say = messages(exam.loop.contract.lang).proof
  const unverified = (detail: string): Grade => ({ proof: "unverified", detail })
  const proven = (what: readonly string[]): Grade => ({ proof: "proven", detail: say.proven(someOf(unique(what), 3)) })

  if (now.outcomes.every(({ evidence }) => evidence.status === "error")) return unverified(say.noCheck)
  if (exam.comparison.changes.length === 0) return unverified(say.nothingChanged)
  if (replayed.unsound) return unverified(say.unreplayed)

  // A suite's failure at the baseline speaks only for tests that were there, and were not allowed to change since.
  const harness = newHarness(at)
  const suites = harness.length > 0 ? yield* suitesOf(exam) : []
  const awaited = harness.some((change) => change.awaited)
  const vacant = suites
    .filter(({ source, purpose }) => replayed.vacant?.includes(source.name) || (awaited && purpose === "awaits"))
    .map(({ source }) => source)
  const sources = suites.map(({ source }) => source)
  const silent = harness.some(({ path }) => exam.allowed(path)) ? sources : vacant
  const fixed = exam.sources.flatMap((source) => {
    const { name } = source
    const baseline = silent.includes(source) ? undefined : exam.ledger[name]
    return baseline ? mended({ name, now: evidenceOf(now, name), replayed: baseline }, at.flaky) : []
  })
  const shown = fixed.length > 0 ? fixed : yield* failingOnOldCode(at, sources, replayed)
  if (shown.length > 0) return proven(shown)

  if (now.outcomes.some(({ evidence }) => evidence.status !== "pass")) return unverified(say.oldFailures)
  const failedThen = exam.sources.some((one) => !vacant.includes(one) && exam.ledger[one.name]?.status === "fail")
  return failedThen ? unverified(say.onlyFlaky) : { proof: "no-regression", detail: say.noRegression }
})
