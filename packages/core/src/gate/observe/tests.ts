/**
 * The one way from a runner's result to the test in the source that gave it. A test is known by its file, its groups
 * and its title. Its line moves with each edit above it, so that only tells apart tests that have the rest in common.
 */
import { groupsOf, isPlaceholder } from "../../domain/ledger.ts"
import type { TestResult } from "../../plugin/source.ts"
import type { DeclaredTest } from "../../plugin/syntax.ts"

export type Declaration = Pick<DeclaredTest, "name" | "suite" | "line" | "endLine" | "computedTitles"> & {
  readonly file: string
}

export interface Matches<Test> {
  readonly declarationOf: (result: TestResult) => Test | undefined
  /** Empty for a test that did not run. A parametrised test has a result for each case. */
  readonly resultsOf: (test: Test) => readonly TestResult[]
}

/** More than any pattern scores, so that a title that is written out wins over one that is computed. */
const LITERAL = 1000

/** How well a reported title fits a declared one, or 0. A runner may add a case's values, or a class's module. */
const fit = (test: Declaration, declared: string, reported: string): number => {
  if (reported === declared) return LITERAL
  const pattern = test.computedTitles?.get(declared)
  if (pattern) return pattern.test(reported) ? Math.min(pattern.source.length, LITERAL / 2) : 0
  const isCase = reported.startsWith(declared) && /^(\[| ?\(|\/)/.test(reported.slice(declared.length))
  return isCase || reported.endsWith(`.${declared}`) ? LITERAL - 1 : 0
}

/** The declared titles must all be among the reported ones, in order. Those also hold packages and subtests. */
const score = (test: Declaration, declared: readonly string[], reported: readonly string[]): number => {
  let total = 0
  let before = reported.length
  for (const title of declared.toReversed()) {
    before = reported.slice(0, before).findLastIndex((one) => fit(test, title, one) > 0)
    if (before < 0) return 0
    total += fit(test, title, reported[before] ?? "")
  }
  return total
}

const highest = <A>(items: readonly A[], scoreOf: (item: A) => number): A[] => {
  const scores = items.map(scoreOf)
  const top = scores.reduce((a, b) => Math.max(a, b), 0)
  return top > 0 ? items.filter((_, index) => scores[index] === top) : []
}

const homeOf = (result: TestResult): string | undefined => result.declaredIn ?? result.file

const titles = new WeakMap<Declaration, readonly string[]>()

/** Outermost first. A group's title may itself hold the sign that joins groups. */
const titlesOf = (test: Declaration): readonly string[] =>
  titles.getOrInsertComputed(test, () => [...test.suite.flatMap((suite) => groupsOf({ suite })), test.name])

/** Of the tests whose titles fit, the one at the runner's line. Failing a line, those that fit best. */
const candidatesFor = <Test extends Declaration>(result: TestResult, tests: readonly Test[]): readonly Test[] => {
  const reported = [...groupsOf(result), result.name]
  const byTitles = (test: Test): number => score(test, titlesOf(test), reported)
  const { line = 0 } = result
  const atLine = tests.filter((test) => test.line <= line && line <= test.endLine)
  for (const some of [atLine, tests]) {
    const fitting = highest(some, byTitles)
    if (fitting.length > 0) return fitting
  }
  // An inherited test is reported under another class. It is known only if no other there has the title.
  const namesakes = (atLine.length > 0 ? atLine : tests).filter(
    (test) => test.file === homeOf(result) && score(test, [test.name], reported) > LITERAL / 2,
  )
  return namesakes.length === 1 ? namesakes : []
}

/** `tests` must hold all the tests of each of their files, or a result could be given to a namesake. */
export const matchResults = <Test extends Declaration>(
  tests: readonly Test[],
  runs: readonly (readonly TestResult[])[],
): Matches<Test> => {
  const byFile = Map.groupBy(tests, ({ file }) => file)
  const declarations = new Map<TestResult, Test>()
  const results = new Map<Test, TestResult[]>()
  for (const run of runs) {
    const turns = new Map<string, number>()
    for (const result of run.filter((one) => !isPlaceholder(one))) {
      const home = homeOf(result)
      const candidates = candidatesFor(result, home === undefined ? tests : (byFile.get(home) ?? []))
      // Tests that nothing tells apart are reported in the order in which they stand.
      const key = candidates.map(({ file, line }) => `${file}:${line}`).join()
      const turn = turns.get(key) ?? 0
      turns.set(key, turn + 1)
      const test = candidates[turn % candidates.length]
      if (!test) continue
      declarations.set(result, test)
      results.getOrInsertComputed(test, () => []).push(result)
    }
  }
  return { declarationOf: (result) => declarations.get(result), resultsOf: (test) => results.get(test) ?? [] }
}
