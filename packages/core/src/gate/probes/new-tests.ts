/** The tests that the change added or edited, among those that the checks just ran. */
import { pairTests, testLabel } from "../../domain/ledger.ts"
import type { Source, TestResult } from "../../plugin/source.ts"
import type { DeclaredTest, Syntax } from "../../plugin/syntax.ts"
import { evidenceOf } from "../candidate.ts"
import { isAdded } from "../harness.ts"
import { newHarness } from "../old-code.ts"
import type { Submission } from "../rule.ts"
import { parentsOf } from "./checkout.ts"
import { linesOf, wordsIn } from "./targets.ts"

export interface TestFile {
  readonly path: string
  readonly before: readonly DeclaredTest[]
  readonly after: readonly DeclaredTest[]
  /** Whether a runner gives this file for any test. Some give none, or only the root of a package. */
  readonly isReported: boolean
  /** Empty for a file that holds code too. */
  readonly addedText: string
}

export interface NewTest {
  readonly source: Source
  readonly result: TestResult
  readonly label: string
  /** `supported`: it reads as it did, but a helper, a fixture or a setting changed, which can make it ask for more. */
  readonly state: "added" | "edited" | "supported"
  /** What it says, as near as can be told. */
  readonly text: string
  readonly words: ReadonlySet<string>
  readonly at?: { readonly file: string; readonly line: number }
}

export const changedTestFiles = (at: Submission, outlineOf: Syntax | undefined): TestFile[] => {
  const reported = new Set(at.now.outcomes.flatMap(({ evidence }) => evidence.tests?.map(({ file }) => file) ?? []))
  return newHarness(at).map(({ path, mixed }) => {
    const [before = "", after = ""] = [at.candidate.comparison.before(path), at.candidate.comparison.after(path)]
    const old = new Set(linesOf(before))
    const added = mixed ? [] : linesOf(after).filter((line) => !old.has(line))
    const [was = [], is = []] = [before, after].map((text) => outlineOf?.(path, text)?.tests)
    return { path, before: was, after: is, isReported: reported.has(path), addedText: added.join("\n") }
  })
}

/** A runner gives the case of a parametrised test after its title, or as a test of its own beneath it. */
export const isResultOf = (result: TestResult, file: TestFile, { name }: DeclaredTest): boolean =>
  (result.file === file.path || !file.isReported) &&
  (result.name === name ||
    [`${name}[`, `${name} (`].some((start) => result.name.startsWith(start)) ||
    parentsOf(result).includes(name))

export const contentOf = ({ form, rows }: DeclaredTest): string => [form, ...rows.map((row) => row.form)].join(" ")

/** A check that gives no per-test results stands for one test. */
export const resultsOf = (source: Source, at: Pick<Submission, "now">): readonly TestResult[] => {
  const { tests, status } = evidenceOf(at.now, source.name)
  return tests ?? [{ name: source.name, status: status === "pass" ? "pass" : "fail" }]
}

export const newTests = (at: Submission, suites: readonly Source[], files: readonly TestFile[]): NewTest[] => {
  if (files.length === 0) return []
  const keyOf = (test: DeclaredTest): string => `${test.skipped} ${contentOf(test)}`
  const starting = new Set(files.flatMap(({ before }) => before.map(keyOf)))
  const declared = files.flatMap((file) => file.after.map((test) => ({ file, path: file.path, test })))
  const written = declared.filter(({ test }) => !starting.has(keyOf(test)))
  const support = files.filter(({ after, isReported }) => after.length === 0 && !isReported)
  const isSupportEdited = support.some(({ path }) => at.candidate.comparison.changeTo(path)?.kind === "modified")

  /** For a test that is not found in the source, as when its title is computed. */
  const textNear = ({ file, name }: TestResult): string => {
    const home = files.filter(({ path }) => path === file)
    const near = home.length > 0 ? home : files
    const forms = written.flatMap(({ path, test }) => (near.some((one) => one.path === path) ? contentOf(test) : []))
    return (forms.length > 0 ? forms : [name, ...near.map(({ addedText }) => addedText)]).join("\n")
  }

  const found = suites.flatMap((source) => {
    const results = resultsOf(source, at)
    const { pairs, added } = pairTests(at.candidate.ledger[source.name]?.tests, results)
    const arrived = new Set([
      ...added,
      ...pairs.flatMap(([a, b]) => (a.status === "skip" && b.status !== "skip" ? b : [])),
    ])
    const stateOf = (result: TestResult, isWritten: boolean): NewTest["state"] | undefined => {
      if (isWritten) return arrived.has(result) ? "added" : "edited"
      const isUntouched = declared.some(({ file, test }) => result.name === test.name && isResultOf(result, file, test))
      if (arrived.has(result) && !isUntouched) return "added"
      const inEditedFile = files.some(({ path }) => path === result.file && !isAdded(at.candidate, path))
      return isSupportEdited || (inEditedFile && !written.some(({ path }) => path === result.file))
        ? "supported"
        : undefined
    }
    return results.flatMap((result): NewTest[] => {
      const home = written.find(({ file, test }) => isResultOf(result, file, test))
      const state = stateOf(result, home !== undefined)
      if (!state) return []
      const text = home ? contentOf(home.test) : textNear(result)
      const place = home && { file: home.path, line: home.test.line }
      return [{ source, result, label: testLabel(result), state, text, words: wordsIn(text), at: place }]
    })
  })
  // Two checks may run the same test, and one run of it is enough.
  return [...new Map(found.toReversed().map((test) => [test.label, test])).values()].reverse()
}
