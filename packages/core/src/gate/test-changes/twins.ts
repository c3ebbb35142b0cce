/** Finds a starting test again among the tests of now: by its title, or by reading the same. */
import { pairTests } from "../../domain/ledger.ts"
import type { TestResult } from "../../plugin/source.ts"
import { expectationsOf, isValue, needsOf, setUpOf, tokensIn } from "./expectations.ts"
import type { Written } from "./files.ts"

export const asResult = ({ name, suite, file }: Written): TestResult => ({
  name,
  suite: suite.join(" > "),
  file,
  status: "pass",
})

export const rowsIn = ({ rows }: Written): string[] => rows.map(({ form }) => form)

export const readsAs = (test: Written, other: Written): boolean =>
  test.form === other.form && new Set(rowsIn(test)).isSubsetOf(new Set(rowsIn(other)))

/** The test that has each one's title now. Of namesakes, one that reads the same comes first. */
export const successorsOf = (was: readonly Written[], is: readonly Written[]): Map<Written, Written> => {
  const successors = new Map<Written, Written>()
  for (const title of [({ name, form }: Written) => `${name}\0${form}`, ({ name }: Written) => name]) {
    const taken = new Set(successors.values())
    const results = (tests: readonly Written[]): Map<TestResult, Written> =>
      new Map(tests.map((test) => [{ ...asResult(test), name: title(test) }, test]))
    const [old, now] = [
      results(was.filter((test) => !successors.has(test))),
      results(is.filter((test) => !taken.has(test))),
    ]
    for (const [a, b] of pairTests([...old.keys()], [...now.keys()]).pairs) {
      const [test, successor] = [old.get(a), now.get(b)]
      if (test && successor) successors.set(test, successor)
    }
  }
  return successors
}

/** Gives the new test that reads as a starting one did. It stands for one test, and for that one's duplicates. */
export const retitledAmong = (fresh: readonly Written[]): ((test: Written) => Written | undefined) => {
  const waiting = Map.groupBy(fresh.toReversed(), ({ form }) => form)
  const found = new Map<string, Written>()
  return (test) => {
    const [alike = [], key] = [waiting.get(test.form), JSON.stringify([test.file, test.suite, test.form, rowsIn(test)])]
    const at = alike.findLastIndex((other) => readsAs(test, other))
    const twin = at < 0 ? found.get(key) : alike.splice(at, 1)[0]
    if (twin) found.set(key, twin)
    return twin
  }
}

/** Each expectation with its group and all of its values in order, or with its very words if it has no value. */
const gistsOf = (test: Written): { readonly gist: string; readonly names: readonly string[] }[] => {
  const setUp = setUpOf(test)
  // The values around a table are the names of its columns.
  const around = [test.file, test.suite, test.rows.length > 0 ? [] : [...new Set(setUp.filter(isValue))].sort()]
  return expectationsOf(test, setUp).map(({ assertion, row, values, names }) => ({
    gist: JSON.stringify([around, values.length > 0 ? values : [assertion?.form ?? test.form, row?.form]]),
    names: [...names, ...needsOf(setUp)],
  }))
}

/** Gives a neighbour that was there all along and expects all that a test did, which is then a duplicate. */
export const duplicatesAmong = (kept: readonly Written[]): ((test: Written) => Written | undefined) => {
  const expecting = new Map<string, Set<Written>>()
  for (const test of kept)
    for (const { gist } of gistsOf(test)) expecting.getOrInsertComputed(gist, () => new Set()).add(test)
  return (test) => {
    const wanted = gistsOf(test)
    return [...(expecting.get(wanted[0]?.gist ?? "") ?? [])].find((other) => {
      const tokens = new Set([other.form, ...rowsIn(other)].flatMap(tokensIn))
      return wanted.every(
        ({ gist, names }) => expecting.get(gist)?.has(other) && names.every((name) => tokens.has(name)),
      )
    })
  }
}
