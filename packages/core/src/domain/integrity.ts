/** The rules on tests, as pure judgements of evidence that the gate has gathered. */
import type { Evidence, TestResult } from "../plugin/source.ts"
import { failingTests } from "./check.ts"
import { isPlaceholder, pairTests, testLabel } from "./ledger.ts"
import { bodiesOf, carriesOn } from "./retitle.ts"

interface EditedFile {
  readonly path: string
  readonly before: string
  readonly after: string
}

export interface TestEdits {
  /** The starting and the new text of each changed file that holds tests. */
  readonly files: readonly EditedFile[]
  /** Whether `--allow-test-changes` covers a path. */
  readonly allowed: (path: string) => boolean
}

export interface LostTest {
  readonly test: TestResult
  readonly file: string | undefined
}

const homeOf = (test: TestResult, files: readonly EditedFile[], side: "before" | "after"): EditedFile | undefined =>
  files.find((file) => (test.file === undefined ? file[side].includes(test.name) : file.path === test.file))

/** Gives a finder of retitled twins among `added`, each of which can stand for one test only. */
const twinsAmong = (added: readonly TestResult[], { files }: TestEdits): ((test: TestResult) => boolean) => {
  const spare = added.filter((test) => test.status !== "skip" && !isPlaceholder(test))
  const texts = new Map<TestResult, string>()
  /** Where a title is built at run time, the test's body may be anywhere in its file. */
  const textOf = (test: TestResult): string => {
    if (!texts.has(test)) {
      const source = homeOf(test, files, "after")?.after ?? files.map(({ after }) => after).join("\n")
      const bodies = bodiesOf(source, test.name)
      // A case of a parametrised test has its values in its name.
      const values = /\[.*\]$/.exec(test.name)?.[0] ?? ""
      texts.set(test, bodies.length > 0 ? [values, ...bodies.flat()].join("\n") : source)
    }
    return texts.get(test) ?? ""
  }

  return (test) => {
    const home = homeOf(test, files, "before")
    const bodies = home ? bodiesOf(home.before, test.name) : []
    // Of several tests with one title, those that still have it are not the one that went.
    const staying = bodiesOf(home?.after ?? "", test.name).map((body) => body.join("\n"))
    const left = bodies.filter((body) => !staying.includes(body.join("\n")))
    const isTwin = (other: TestResult): boolean => {
      // Untouched, a test changes its name only if the name is computed, or if it stood for a file that did not load.
      if (!home) return other.file === test.file || test.status === "fail" || !test.file
      return left.length === 0 || left.some((body) => carriesOn(body, textOf(other)))
    }
    const twin = spare.findIndex(isTwin)
    return twin >= 0 && spare.splice(twin, 1).length > 0
  }
}

/** Starting tests that no longer run: skipped, or gone with no retitled twin. */
export const lostTests = (
  starting: readonly TestResult[],
  now: readonly TestResult[],
  edits: TestEdits,
): LostTest[] => {
  const { pairs, gone, added } = pairTests(starting, now)
  const hasTwin = twinsAmong(added, edits)
  const isAllowed = ({ file }: LostTest): boolean =>
    file === undefined
      ? edits.allowed("**") || edits.files.some(({ path }) => edits.allowed(path))
      : edits.allowed(file)

  const skipped = pairs.filter(([a, b]) => a.status !== "skip" && b.status === "skip").map(([a]) => a)
  const missing = gone.filter((test) => test.status !== "skip" && !isPlaceholder(test) && !hasTwin(test))
  return [...skipped, ...missing]
    .map((test) => ({ test, file: test.file ?? homeOf(test, edits.files, "before")?.path }))
    .filter((lost) => !isAllowed(lost))
}

export interface TwoRuns {
  readonly name: string
  readonly now: Evidence
  readonly replayed: Evidence
}

/**
 * What fails in a replay though it does not now: the tests by name, or the check's own name where no test
 * explains the failure.
 */
export const failsOnlyInReplay = ({ name, now, replayed }: TwoRuns): string[] => {
  if (replayed.status === "pass") return []
  const failing = failingTests(replayed)
  if (failing.length === 0) return now.status === replayed.status && failingTests(now).length === 0 ? [] : [name]
  return pairTests(failing, failingTests(now)).gone.map(testLabel)
}

/** What failed in `replayed` and passes now, less the `doubtful`. A run that found no test proves nothing by failing. */
export const mended = ({ name, now, replayed }: TwoRuns, doubtful: ReadonlySet<string>): string[] => {
  if (replayed.status === "pass" || replayed.tests?.length === 0 || doubtful.has(name)) return []
  const { pairs, gone } = pairTests(replayed.tests, now.tests)
  const fixed = pairs.filter(([a, b]) => a.status === "fail" && b.status === "pass").map(([, b]) => testLabel(b))
  const solid = fixed.filter((label) => !doubtful.has(label))
  if (solid.length > 0) return solid

  const failedBefore = gone.filter((test) => test.status === "fail")
  if (now.status === "pass") return failedBefore.length > 0 || failingTests(replayed).length === 0 ? [name] : []
  // Other failures are tolerated, but a file that did not load now passes.
  const passes = ({ file }: TestResult): boolean => {
    const statuses = now.tests?.filter((test) => test.file === file).map(({ status }) => status) ?? []
    return statuses.includes("pass") && !statuses.includes("fail")
  }
  return failedBefore.flatMap((test) => (isPlaceholder(test) && passes(test) ? (test.file ?? []) : []))
}
