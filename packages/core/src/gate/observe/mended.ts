/** What failed when the loop began and passes now. That is proof without any probe, since the agent did not write it. */
import * as Effect from "effect/Effect"
import { failingTests } from "../../domain/check.ts"
import { mended } from "../../domain/integrity.ts"
import { isPlaceholder, pairTests, testLabel } from "../../domain/ledger.ts"
import type { Source, TestResult } from "../../plugin/source.ts"
import { type Suite, suitesOf } from "../harness.ts"
import { evidenceOf } from "../lab/results.ts"
import { once } from "../once.ts"
import { testChanges } from "../test-changes/observe.ts"
import { changedHarness } from "./change.ts"

export interface Mended {
  /** Tests by their labels, and checks by their names where no test tells more. */
  readonly shown: readonly string[]
  /** The labels of the tests, with those in a file that did not load at the start. */
  readonly tests: readonly string[]
  /** A check that names no failing test, such as coverage, is among them. New tests of old code may be why. */
  readonly byMeasure: boolean
  /** Whether a check failed at the start for any reason but having no test to run. */
  readonly anyFailed: boolean
}

export const mendedSinceStart = once("mended", (claim) =>
  Effect.gen(function* () {
    const { candidate, now } = claim
    const { replay, awaiting } = yield* testChanges(claim)
    const harness = changedHarness(claim)
    const suites = harness.length > 0 ? yield* suitesOf(candidate) : []
    const hadNoTests = ({ source, purpose }: Suite): boolean =>
      replay.withoutTests.includes(source.name) || (purpose === "awaits" && harness.some(({ awaited }) => awaited))
    const withoutTests = new Set(suites.filter(hadNoTests).map(({ source }) => source))
    const sources = candidate.sources.filter((source) => !source.advisory && !withoutTests.has(source))
    // A suite's failure at the start speaks only for tests that still read as they did, or were shown to hold as they read.
    const wereFreeToChange = harness.some(({ path }) => candidate.allowed(path))
    const isDisputed = (test: TestResult): boolean =>
      awaiting.some(({ file, test: name }) => (name ? name.includes(test.name) : (test.file ?? file) === file))

    const mendedIn = (source: Source): Pick<Mended, "shown" | "tests"> => {
      const { name } = source
      const runsChangedTests = suites.some((suite) => suite.source === source)
      const before = candidate.ledger[name]
      const after = evidenceOf(now, name)
      if (!before || (wereFreeToChange && runsChangedTests)) return { shown: [], tests: [] }
      const { pairs, added } = pairTests(before.tests, after.tests)
      const failed = pairs.filter(([test]) => test.status === "fail")
      const disputed = failed.filter((pair) => pair.some(isDisputed)).map(([, test]) => testLabel(test))
      const doubtful = new Set([...claim.flaky, ...disputed])
      const countsAsAWhole = awaiting.length === 0 || !runsChangedTests
      const unloaded = failingTests(before).flatMap((test) => (isPlaceholder(test) && test.file) || [])
      const loaded = added.filter(({ file = "" }) => unloaded.includes(file) && !candidate.comparison.changeTo(file))
      return {
        shown: mended({ name, now: after, replayed: before }, doubtful).filter((one) => one !== name || countsAsAWhole),
        tests: [...failed.map(([, test]) => test), ...loaded].map(testLabel).filter((label) => !doubtful.has(label)),
      }
    }
    const each = sources.map(mendedIn)
    const shown = each.flatMap((one) => one.shown)
    return {
      shown,
      tests: each.flatMap(({ tests }) => tests),
      byMeasure: sources.some(({ name }) => shown.includes(name)),
      anyFailed: sources.some(({ name }) => candidate.ledger[name]?.status === "fail"),
    } satisfies Mended
  }),
)
