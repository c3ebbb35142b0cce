/** Tests that no parser lists: those of unchanged files, of other languages, and scripts of bare assertions. */
import { isPlaceholder, pairTests, testLabel } from "../../domain/ledger.ts"
import type { TestResult } from "../../plugin/source.ts"
import type { TestFile, Version } from "./files.ts"
import type { OutcomeKind, TestOutcome } from "./outcomes.ts"
import { wordsIn } from "./tokens.ts"

/** A port to another framework changes some words, and no number. */
const SHARE_OF_WORDS = 0.9

type Pool = ReadonlyMap<string, readonly string[]>

const poolOf = (words: readonly string[]): Pool => Map.groupBy(words, (word) => word)

const missingFrom = (pool: Pool, words: readonly string[]): string[] =>
  [...poolOf(words)].flatMap(([word, all]) => all.slice(pool.get(word)?.length ?? 0))

/** Whether the changed files still hold every number and nearly every word of a text, the given titles apart. */
const survivesIn = (pool: Pool, text: string, titles: readonly string[]): boolean => {
  const optional = new Set(titles.flatMap(wordsIn))
  const words = wordsIn(text).filter((word) => !optional.has(word))
  const missing = missingFrom(pool, words)
  return !missing.some((word) => /^\d/.test(word)) && missing.length <= (1 - SHARE_OF_WORDS) * words.length
}

/** Those of `before` that are skipped in `after`, or gone. A new test succeeds one that is gone if nothing speaks against it. */
export const outcomesByResults = (
  before: readonly TestResult[],
  after: readonly TestResult[],
  files: readonly TestFile[],
  isMeant: (test: TestResult) => boolean = () => true,
): TestOutcome[] => {
  const { pairs, gone, added } = pairTests(before, after)
  const runs = (test: TestResult): boolean => test.status !== "skip" && !isPlaceholder(test)
  const byPath = new Map(files.map((file) => [file.path, file]))
  const changedFileOf = ({ file, name }: TestResult): TestFile | undefined =>
    file === undefined ? files.find((one) => one.before.text.includes(name)) : byPath.get(file)
  const outcome = (kind: OutcomeKind, test: TestResult, successor?: TestResult): TestOutcome => ({
    kind,
    file: test.file ?? changedFileOf(test)?.path,
    name: test.name,
    label: testLabel(test),
    before: undefined,
    successors: [],
    lost: [],
    loosened: [],
    passedAtStart: test.status === "pass",
    holds: null,
    oldResults: [],
    newResults: successor ? [successor] : [],
  })

  const missing = Map.groupBy(gone.filter(runs).filter(isMeant), changedFileOf)
  const pool = poolOf(missing.size > 0 ? files.flatMap((file) => wordsIn(file.after.text)) : [])
  const unclaimed = Map.groupBy(added.filter(runs), ({ file }) => file)
  const claimBeside = ({ file }: TestResult): TestResult | undefined => unclaimed.get(file)?.pop()
  const claimAnywhere = (): TestResult | undefined =>
    unclaimed
      .values()
      .find((some) => some.length > 0)
      ?.pop()

  const replaced = [...missing].flatMap(([file, tests]) => {
    const titles = tests.map(({ name }) => name)
    const survives = file && survivesIn(pool, file.before.text, titles)
    return tests.flatMap((test) => {
      // In an unchanged file a title changes only if it is computed, or stood for a file that did not load.
      const mayMove = survives || (!file && (test.status === "fail" || !test.file))
      const successor = file && !survives ? undefined : (claimBeside(test) ?? (mayMove ? claimAnywhere() : undefined))
      if (!successor) return outcome("removed", test)
      return file ? outcome("kept", test, successor) : []
    })
  })
  const skipped = pairs.filter(([was, is]) => isMeant(was) && was.status !== "skip" && is.status === "skip")
  return [...skipped.map(([was]) => outcome("skipped", was)), ...replaced]
}

const wordsBesidesImports = ({ outline }: Version): string[] | undefined =>
  outline?.tokens
    .filter(
      ({ kind, start }) => kind !== "symbol" && !outline.imports.some((one) => one.start <= start && start < one.end),
    )
    .map(({ text }) => text)

/** Of these scripts, those that lost some of their text. An edit that only adds cannot have dropped an expectation. */
export const shrunken = (
  scripts: readonly TestFile[],
  files: readonly TestFile[],
  outcomes: readonly TestOutcome[],
): string[] => {
  if (scripts.length === 0) return []
  const pool = poolOf(files.flatMap(({ after }) => wordsBesidesImports(after) ?? wordsIn(after.text)))
  const outcomesIn = Map.groupBy(outcomes, ({ file }) => file)
  return scripts.flatMap(({ path, before }) => {
    const own = outcomesIn.get(path) ?? []
    if (own.some(({ kind }) => kind !== "kept")) return []
    const words = wordsBesidesImports(before)
    const titles = own.map(({ name }) => name)
    return (words ? missingFrom(pool, words).length === 0 : survivesIn(pool, before.text, titles)) ? [] : path
  })
}
