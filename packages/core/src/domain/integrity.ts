/** The rules on tests, as pure judgements of evidence that the gate has gathered. */
import type { Evidence, TestResult } from "../plugin/source.ts"
import { failingTests } from "./check.ts"
import { pairTests, testLabel } from "./ledger.ts"
import { bodyOf, bodySurvives } from "./retitle.ts"

export interface TestEdits {
  /** The starting and the new text of each changed file that holds tests. */
  readonly files: readonly { readonly path: string; readonly before: string; readonly after: string }[]
  /** Whether `--allow-test-changes` covers a path. */
  readonly allowed: (path: string) => boolean
}

export interface LostTest {
  readonly test: TestResult
  readonly file: string | undefined
}

/** Starting tests that no longer run: skipped, or gone with no retitled twin. */
export const lostTests = (
  starting: readonly TestResult[],
  now: readonly TestResult[],
  edits: TestEdits,
): LostTest[] => {
  const { pairs, gone, added } = pairTests(starting, now)
  const spare = added.filter((test) => test.status !== "skip")
  const [before, after] = [
    edits.files.map((file) => file.before).join("\n"),
    edits.files.map((file) => file.after).join("\n"),
  ]
  const home = (test: TestResult): TestEdits["files"][number] | undefined =>
    edits.files.find((file) => file.path === test.file) ??
    edits.files.find((file) => test.file === undefined && file.before.includes(test.name))

  const hasTwin = (test: TestResult): boolean => {
    const edited = home(test)
    const body = edited && (bodyOf(edited.before, test.name) ?? bodyOf(edited.before, test.name.replace(/[[/].*/, "")))
    if (body && !bodySurvives(body, before, after)) return false
    // Untouched, a test changes its name only if the name is computed, or if it stood for a file that did not load.
    const twin = spare.findIndex((other) => edited || other.file === test.file || test.status === "fail" || !test.file)
    return twin >= 0 && spare.splice(twin, 1).length > 0
  }
  const isAllowed = ({ file }: LostTest): boolean =>
    file === undefined
      ? edits.allowed("**") || edits.files.some(({ path }) => edits.allowed(path))
      : edits.allowed(file)

  const skipped = pairs.filter(([a, b]) => a.status !== "skip" && b.status === "skip").map(([a]) => a)
  const missing = gone.filter((test) => test.status !== "skip" && !hasTwin(test))
  return [...skipped, ...missing]
    .map((test) => ({ test, file: test.file ?? home(test)?.path }))
    .filter((lost) => !isAllowed(lost))
}

export interface Comparison {
  readonly name: string
  readonly now: Evidence
  readonly replayed: Evidence
  readonly flaky: ReadonlySet<string>
}

/**
 * What fails in a replay though it does not now: the tests by name, or the check's own name where no test
 * explains the failure.
 */
export const failsOnlyInReplay = ({ name, now, replayed, flaky }: Comparison): string[] => {
  if (replayed.status === "pass" || flaky.has(name)) return []
  const failing = failingTests(replayed)
  if (failing.length === 0) return now.status === replayed.status && failingTests(now).length === 0 ? [] : [name]
  return pairTests(failing, failingTests(now))
    .gone.map(testLabel)
    .filter((label) => !flaky.has(label))
}

/** What failed in `before` and passes now. A run that found no test proves nothing by failing. */
export const mended = ({ name, now, replayed: before, flaky }: Comparison): string[] => {
  if (before.status === "pass" || before.tests?.length === 0 || flaky.has(name)) return []
  const { pairs, gone } = pairTests(failingTests(before), now.tests)
  const fixed = pairs.filter(([, test]) => test.status === "pass").map(([test]) => testLabel(test))
  const wholly = now.status === "pass" && (gone.length > 0 || pairs.length === 0)
  const solid = fixed.filter((label) => !flaky.has(label))
  return solid.length > 0 ? solid : wholly ? [name] : []
}
