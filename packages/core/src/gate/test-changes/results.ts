/** Finds, for each result of a run, the test in the source that gave it. */
import { posix } from "node:path"
import { isPlaceholder } from "../../domain/ledger.ts"
import type { TestResult } from "../../plugin/source.ts"
import type { Written } from "./files.ts"

export interface Placed {
  readonly of: (test: Written) => readonly TestResult[]
  readonly has: (result: TestResult) => boolean
}

export const wordsIn = (text: string): string[] => text.match(/[\p{L}\p{N}]+/gu) ?? []

const groupsIn = (suite = ""): string[] => suite.split(" > ")

/** A case carries its values after the title, or is reported inside a group that has the test's name. */
const titlesOf = ({ name, suite }: TestResult): string[] => [
  name,
  name.replace(/[[/(].*/s, ""),
  ...groupsIn(suite).reverse(),
]

const hasComputedTitle = ({ name, text, rows }: Written): boolean =>
  rows.length > 0 || /[%$]/.test(name) || text.includes(`${name},`)

/** A runner may name no file, or only the one at which the test's modules begin. */
const mayBeIn = (result: TestResult, { file }: Written): boolean => {
  if (result.file === undefined || result.file === file) return true
  const { dir, name } = posix.parse(file)
  const below = dir === posix.dirname(result.file) ? [name] : [name, posix.basename(dir)]
  const groups = groupsIn(result.suite)
  return below.some((module) => groups.slice(1).includes(module))
}

const best = (tests: readonly Written[], score: (test: Written) => number): Written | undefined =>
  tests.reduce<Written | undefined>((top, test) => (top && score(top) >= score(test) ? top : test), undefined)

export const placeResults = (tests: readonly Written[], runs: readonly (readonly TestResult[])[]): Placed => {
  const byFile = Map.groupBy(tests, ({ file, name }) => `${file}\0${name}`)
  const byName = Map.groupBy(tests, ({ name }) => name)
  const computed = Map.groupBy(tests.filter(hasComputedTitle), ({ file }) => file)
  const placed = new Map<Written, TestResult[]>()
  const all = new Set<TestResult>()

  const fit = (result: TestResult, { suite, file }: Written): number =>
    suite.reduce((sum, group) => sum + (result.suite?.includes(group) ? 2 : -2), 0) +
    Number(result.suite?.includes(posix.basename(posix.dirname(file))) ?? false)

  const byTitle = (result: TestResult, seen: Map<Written, number>): Written | undefined => {
    const [named = []] = titlesOf(result)
      .map(
        (title) => byFile.get(`${result.file}\0${title}`) ?? byName.get(title)?.filter((test) => mayBeIn(result, test)),
      )
      .filter((found) => found?.length)
    // Namesakes in one group take turns.
    return best(named, (test) => fit(result, test) - (seen.get(test) ?? 0) / 1000)
  }
  const byWords = (result: TestResult): Written | undefined => {
    const words = new Set(wordsIn(result.name))
    const shared = ({ name }: Written): number => wordsIn(name).filter((word) => words.has(word)).length
    return best(computed.get(result.file ?? "") ?? [], (test) => fit(result, test) + shared(test))
  }

  for (const run of runs) {
    const seen = new Map<Written, number>()
    for (const result of run.filter((one) => !isPlaceholder(one))) {
      const test = byTitle(result, seen) ?? byWords(result)
      if (!test) continue
      seen.set(test, (seen.get(test) ?? 0) + 1)
      placed.getOrInsertComputed(test, () => []).push(result)
      all.add(result)
    }
  }
  return { of: (test) => placed.get(test) ?? [], has: (result) => all.has(result) }
}
