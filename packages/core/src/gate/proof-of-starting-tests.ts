/** What failed when the loop began and passes now. That is proof without any probe, since the agent did not write it. */
import { failingTests } from "../domain/check.ts"
import { mended } from "../domain/integrity.ts"
import { isPlaceholder, pairTests, testLabel } from "../domain/ledger.ts"
import type { Source, TestResult } from "../plugin/source.ts"
import { evidenceOf } from "./candidate.ts"
import type { Suite } from "./harness.ts"
import { newHarness } from "./old-code.ts"
import type { Submission } from "./rule.ts"

export interface Mended {
  /** Tests by their labels, and checks by their names where no test tells more. */
  readonly shown: readonly string[]
  /** The labels of the tests, with those in a file that did not load at the start. */
  readonly tests: readonly string[]
  /** Whether a check failed at the start for any reason but having no test to run. */
  readonly anyFailed: boolean
}

/** `suites` are the checks that run changed tests. */
export const mendedSinceStart = (at: Submission, suites: readonly Suite[]): Mended => {
  const { candidate, now, found } = at
  const harness = newHarness(at)
  const awaited = harness.some((change) => change.awaited)
  const hadNoTests = ({ source, purpose }: Suite): boolean =>
    found.replayed.withoutTests?.includes(source.name) || (awaited && purpose === "awaits")
  const isAmong = (some: readonly Suite[], source: Source): boolean => some.some((suite) => suite.source === source)
  const sources = candidate.sources.filter((source) => !source.advisory && !isAmong(suites.filter(hadNoTests), source))
  // A suite's failure at the start speaks only for tests that still read as they did, or were shown to hold as they read.
  const wereFree = harness.some(({ path }) => candidate.allowed(path))
  const isDisputed = (test: TestResult): boolean =>
    found.items.some(({ file, test: name }) => name?.includes(test.name) || (!name && (test.file ?? file) === file))

  const each = sources.map((source) => {
    const { name } = source
    const [before, after] = [candidate.ledger[name], evidenceOf(now, name)]
    if (!before || (wereFree && isAmong(suites, source))) return { shown: [], tests: [] }
    const { pairs, added } = pairTests(before.tests, after.tests)
    const failed = pairs.filter(([test]) => test.status === "fail")
    const disputed = failed.filter((pair) => pair.some(isDisputed)).map(([, test]) => testLabel(test))
    const doubtful = new Set([...at.flaky, ...disputed])
    const asAWhole = found.items.length === 0 || !isAmong(suites, source)
    const unloaded = failingTests(before).flatMap((test) => (isPlaceholder(test) && test.file) || [])
    const loaded = added.filter(({ file = "" }) => unloaded.includes(file) && !candidate.comparison.changeTo(file))
    return {
      shown: mended({ name, now: after, replayed: before }, doubtful).filter((one) => one !== name || asAWhole),
      tests: [...failed.map(([, test]) => test), ...loaded].map(testLabel).filter((label) => !doubtful.has(label)),
    }
  })
  return {
    shown: each.flatMap(({ shown }) => shown),
    tests: each.flatMap(({ tests }) => tests),
    anyFailed: sources.some(({ name }) => candidate.ledger[name]?.status === "fail"),
  }
}
