/** The starting tests that are known by their results alone: in unchanged files, or in a language that is not parsed. */
import { isPlaceholder, pairTests, testLabel } from "../../domain/ledger.ts"
import type { TestResult } from "../../plugin/source.ts"
import type { Fate } from "./fates.ts"
import type { TestFile } from "./files.ts"
import { wordsIn } from "./results.ts"

const SHARE_OF_WORDS = 0.9

/** Whether the changed files still hold every number and nearly every word of this one, the given titles apart. */
export const livesOnIn = (
  pool: ReadonlyMap<string, readonly string[]>,
  text: string,
  titles: readonly string[],
): boolean => {
  const optional = new Set(titles.flatMap(wordsIn))
  const words = wordsIn(text).filter((word) => !optional.has(word))
  const missing = [...Map.groupBy(words, (word) => word)].flatMap(([word, all]) =>
    all.slice(pool.get(word)?.length ?? 0),
  )
  return !missing.some((word) => /^\d/.test(word)) && missing.length <= (1 - SHARE_OF_WORDS) * words.length
}

/** Those of `before` that are skipped in `after`, or gone. A newcomer stands for one that is gone if nothing speaks against it. */
export const lostResults = (
  before: readonly TestResult[],
  after: readonly TestResult[],
  files: readonly TestFile[],
  isMeant: (test: TestResult) => boolean = () => true,
): Fate[] => {
  const { pairs, gone, added } = pairTests(before, after)
  const runs = (test: TestResult): boolean => test.status !== "skip" && !isPlaceholder(test)
  const byPath = new Map(files.map((file) => [file.path, file]))
  const homeOf = ({ file, name }: TestResult): TestFile | undefined =>
    file === undefined ? files.find((one) => one.before.text.includes(name)) : byPath.get(file)
  const fate = (outcome: Fate["outcome"], test: TestResult): Fate => ({
    outcome,
    file: test.file ?? homeOf(test)?.path,
    name: test.name,
    label: testLabel(test),
    before: undefined,
    after: [],
    lost: [],
    passedAtStart: test.status === "pass",
    holds: null,
  })

  const missing = Map.groupBy(gone.filter(runs).filter(isMeant), homeOf)
  const pool = Map.groupBy(missing.size > 0 ? files.flatMap((file) => wordsIn(file.after.text)) : [], (word) => word)
  const spare = Map.groupBy(added.filter(runs), ({ file }) => file)
  const anywhere = (): TestResult | undefined =>
    spare
      .values()
      .find((some) => some.length > 0)
      ?.pop()
  const replaced = [...missing].flatMap(([home, tests]) => {
    const livesOn =
      home &&
      livesOnIn(
        pool,
        home.before.text,
        tests.map(({ name }) => name),
      )
    return tests.flatMap((test) => {
      if (home) return fate(livesOn && (spare.get(test.file)?.pop() ?? anywhere()) ? "moved" : "removed", test)
      // Untouched, a test changes its name only if the name is computed, or if it stood for a file that did not load.
      const twin = spare.get(test.file)?.pop() ?? (test.status === "fail" || !test.file ? anywhere() : undefined)
      return twin ? [] : fate("removed", test)
    })
  })
  const skipped = pairs.filter(([was, is]) => isMeant(was) && was.status !== "skip" && is.status === "skip")
  return [...skipped.map(([was]) => fate("skipped", was)), ...replaced]
}
