/** Finds each starting test again among the tests of now. */
import { posix } from "node:path"
import { pairByKeys } from "../../domain/pairing.ts"
import { surroundings, type Test, type Version } from "./files.ts"
import { isName, isValue, tokensIn, wordsIn } from "./tokens.ts"

/** All of a test but its title. */
export const contentOf = ({ form, rows }: Test): string => [form, ...rows.map((row) => row.form)].join("\0")

export const groupOf = ({ file, suite }: Test): string => [file, ...suite].join("\0")

/** What makes a new test the successor of a starting one, the surest first. Undefined takes no part. */
const likenesses = (runs: (test: Test) => boolean): ((test: Test) => string | undefined)[] => [
  (test) => `${groupOf(test)}\0${test.name}\0${test.form}`,
  (test) => (runs(test) ? `${test.name}\0${contentOf(test)}` : undefined),
  (test) => `${groupOf(test)}\0${test.name}`,
  (test) => (runs(test) ? `${test.file}\0${contentOf(test)}` : undefined),
  (test) => (runs(test) ? contentOf(test) : undefined),
  (test) => `${test.file}\0${test.name}`,
  (test) => test.name,
]

/** The test that has each one's title or its text now. A new test succeeds one starting test at most. */
export const successorsOf = (
  before: readonly Test[],
  after: readonly Test[],
  runs: (test: Test) => boolean,
): Map<Test, Test> => pairByKeys(before, after, likenesses(runs))

/**
 * Equal for two tests that are duplicates. They read the same, and their names mean the same: those are imported from the
 * same modules, or the tests share a group and so its hooks and helpers.
 */
export const meaningsIn = (version: Version): ((test: Test) => string) => {
  const around = surroundings(version).map(({ text }) => text)
  const declared = new Set([
    ...around.filter((token, index) => isName(token) && around[index + 1] === "="),
    ...(version.outline?.functions.map(({ name }) => name) ?? []),
  ])
  return (test) => {
    const used = new Set(tokensIn(test.form))
    const imports = version.outline?.imports.filter(({ names }) => names.some((name) => used.has(name))) ?? []
    const modules = imports.map(({ from }) =>
      from.startsWith(".") ? posix.join(posix.dirname(test.file), from) : from,
    )
    const isLocal = modules.length === 0 || !used.isDisjointFrom(declared)
    return JSON.stringify([contentOf(test), isLocal ? groupOf(test) : modules.sort()])
  }
}

const termsOf = ({ name, form, rows }: Test): Set<string> => {
  const tokens = [form, ...rows.map((row) => row.form)].flatMap(tokensIn)
  return new Set([...wordsIn(name.replaceAll("_", " ")), ...tokens.filter((token) => isName(token) || isValue(token))])
}

const MOST_COMPARED = 10_000

/**
 * For tests that are gone: the new test that shares most of its words, if that is over half. It is only
 * shown beside the old one, and passes nothing.
 */
export const replacementsOf = (gone: readonly Test[], added: readonly Test[]): Map<Test, Test> => {
  // Where there are too many to compare each with each, a test is looked for in its own file alone.
  const scopeOf = ({ file }: Test): string => (gone.length * added.length > MOST_COMPARED ? file : "")
  const addedIn = Map.groupBy(added, scopeOf)
  const pairs = [...Map.groupBy(gone, scopeOf)].flatMap(([scope, tests]) => {
    const others = (addedIn.get(scope) ?? []).map((test) => ({ test, terms: termsOf(test) }))
    if (tests.length * others.length > MOST_COMPARED) return []
    return tests.flatMap((test) => {
      const terms = termsOf(test)
      return others.map((other) => {
        const share = terms.intersection(other.terms).size / terms.union(other.terms).size
        return { test, replacement: other.test, share }
      })
    })
  })
  const replacements = new Map<Test, Test>()
  const taken = new Set<Test>()
  for (const { test, replacement, share } of pairs.sort((a, b) => b.share - a.share)) {
    if (share <= 0.5 || replacements.has(test) || taken.has(replacement)) continue
    replacements.set(test, replacement)
    taken.add(replacement)
  }
  return replacements
}
