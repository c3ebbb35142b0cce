/** How each starting test reads now. This looks at text alone. */
import { isSubsequence } from "../../domain/named-tests.ts"
import { unique } from "../../domain/text.ts"
import type { Code } from "../../plugin/syntax.ts"
import { ownNameOf } from "../observe/change.ts"
import { counterpartsOf, hasSameText } from "./counterparts.ts"
import { type Expectation, setUpOf } from "./expectations.ts"
import { guardsOver, surroundings, type Test, type TestFile, type Version } from "./files.ts"
import { type EditedHelper, isWeakened } from "./helpers.ts"
import { type Renames, renamed } from "./renames.ts"
import { isLoosened, newGuard } from "./strength.ts"
import { contentOf, groupOf, meaningsIn, replacementsOf, successorsOf } from "./successors.ts"
import { isValue, plainFraction, tokensIn, wordsIn } from "./tokens.ts"

export interface Texts {
  readonly files: readonly TestFile[]
  /** Unchanged files in which a removed test may have a duplicate. */
  readonly unchanged: readonly Version[]
  readonly renames: Renames
  readonly editedHelpers: readonly EditedHelper[]
}

export interface Comparison {
  /**
   * - `same`: it has all its text, and perhaps more rows.
   * - `renamed`: the same, but for names that were changed in the code.
   * - `extended`: it has all its assertions and its set-up, and more besides.
   * - `rewritten`: only a run can tell whether it checks as much.
   */
  readonly text: "same" | "renamed" | "extended" | "rewritten"
  /** The test that has its title or its text now. */
  readonly successor: Test | undefined
  /** That one, and any other that took over some of its expectations. */
  readonly successors: readonly Test[]
  /** With no successors: a new test that looks like it. */
  readonly replacement?: Test
  readonly lost: readonly Expectation[]
  /** Its rows of which nothing is left. */
  readonly lostRows: readonly Code[]
  readonly loosened: readonly (readonly [before: Code, after: Code])[]
  /** The successor's assertions that stand for nothing which a starting test expected. None where a row is lost. */
  readonly instead?: readonly Code[]
}

const hasRowsOf = (test: Test, other: Test): boolean =>
  new Set(test.rows.map(({ form }) => form)).isSubsetOf(new Set(other.rows.map(({ form }) => form)))

export const readsAs = (test: Test, other: Test): boolean =>
  (test.form === other.form || (test.ownForm !== undefined && test.ownForm === other.ownForm)) && hasRowsOf(test, other)

/** It gained lines at its end, assertions anywhere, or more of what it had with other values. */
const onlyGrew = (before: Test, after: Test): boolean => {
  if (after.form.startsWith(before.form.replace(/[\s})]*$/, " "))) return true
  const had = setUpOf(before)
  const has = setUpOf(after)
  const known = new Set([...had, ","])
  return isSubsequence(had, has) && has.every((token) => isValue(token) || known.has(token))
}

/** The tokens that a file has gained outside its tests. A former test that nothing calls is no gain. */
const gainedBy = ({ before, after }: TestFile): Set<string> => {
  const uses = Map.groupBy(after.outline?.tokens ?? [], ({ text }) => text)
  const asserted = before.tests.flatMap(({ assertions, form }) =>
    assertions.length > 0 ? assertions.map((one) => one.form) : form.slice(form.indexOf("{")),
  )
  const tests = new Set(after.tests.map(({ name }) => name))
  const dead = (after.outline?.functions ?? []).filter((one) => {
    const name = ownNameOf(one)
    return !tests.has(name) && uses.get(name)?.length === 1 && asserted.some((old) => one.form.includes(old))
  })
  const had = Map.groupBy(surroundings(before), ({ text }) => text)
  return new Set(surroundings(after, dead).flatMap(({ text }) => (had.get(text)?.pop() ? [] : plainFraction(text))))
}

/** The words of a deleted file's path, or the names and strings that only a file's old helpers had. */
const obsoleteIn = ({ path, before, after }: TestFile): string[] => {
  if (!after.text) return wordsIn(path)
  const remaining = new Set(after.outline?.tokens.map(({ text }) => text))
  return surroundings(before).flatMap(({ text, kind }) =>
    (kind === "name" || text.endsWith('"')) && !remaining.has(text) ? text : [],
  )
}

const withRenames = (test: Test, renames: Renames): Test => {
  const inCode = <A extends Code>(code: A): A => ({ ...code, form: renamed(code.form, renames) })
  return { ...inCode(test), rows: test.rows.map(inCode), assertions: test.assertions.map(inCode) }
}

/** Both assertions, if the new one may accept more. It is shown with the guard that lets it off. */
const looseningOf = (was: Expectation, is: Expectation, gained?: ReadonlySet<string>): Comparison["loosened"] => {
  const { assertion: before } = was
  const { assertion: after, test } = is
  if (!before || !after) return []
  const isGone = (token: string): boolean =>
    !gained?.has(token) &&
    ![...tokensIn(test.form), ...is.tokens, ...test.outline.imports.flatMap(({ from }) => wordsIn(from))].includes(
      token,
    )
  if (isLoosened(was.statement, is.statement, isGone)) return [[before, after]]
  const becameTable = is.row !== undefined && was.row === undefined
  const guard = becameTable ? undefined : newGuard(guardsOver(was.test, before), guardsOver(test, after))
  if (!guard) return []
  const shown = guard.kind === "handler" ? ["try", after.text, guard.text] : [guard.text, after.text]
  return [[before, { ...after, text: shown.join(" … ") }]]
}

/** Finds the tests that read as they did: by title, moved, after a rename, or in a duplicate that stays. */
const pair = ({ files, unchanged, renames }: Texts, runs: (test: Test) => boolean) => {
  const before = files.flatMap((file) => file.before.tests)
  const after = files.flatMap((file) => file.after.tests)
  const successors = successorsOf(before, after, runs)
  const taken = new Set(successors.values())
  const added = Map.groupBy(
    after.filter((test) => !taken.has(test) && runs(test)),
    contentOf,
  )
  const duplicates = new Map<string, Test[]>()
  for (const version of before.length > successors.size ? [...files.map((file) => file.after), ...unchanged] : []) {
    const meaningOf = meaningsIn(version)
    for (const test of version.tests.filter(runs)) duplicates.getOrInsertComputed(meaningOf(test), () => []).push(test)
  }
  for (const file of files) {
    const gone = file.before.tests.filter((test) => !successors.has(test))
    const meaningOf = gone.length > 0 ? meaningsIn(file.before) : contentOf
    for (const test of gone) {
      // Another group of its own file is there to test another state.
      const isDuplicate = (other: Test): boolean => other.file !== test.file || groupOf(other) === groupOf(test)
      const successor =
        added.get(contentOf(withRenames(test, renames)))?.pop() ?? duplicates.get(meaningOf(test))?.find(isDuplicate)
      if (successor) successors.set(test, successor)
    }
  }
  return { before, after, successors }
}

/** `runs` tells whether a test is run at all. One that is not can stand for nothing. */
export const compareTests = (texts: Texts, runs: (test: Test) => boolean): Map<Test, Comparison> => {
  const { files, renames, editedHelpers } = texts
  const { before, after, successors } = pair(texts, runs)
  // A helper that plainly checks less is named once, and not again in each test that calls it.
  const helpers = new Set(editedHelpers.flatMap((helper) => (isWeakened(helper) ? [] : helper.name)))
  const comparisons = new Map<Test, Comparison>()
  const untouched = new Set<Test>()
  for (const [test, successor] of successors) {
    const isSame = readsAs(test, successor)
    if (!isSame && !readsAs(withRenames(test, renames), successor)) continue
    const usesEditedHelper = helpers.size > 0 && tokensIn(test.form).some((token) => helpers.has(token))
    const text = isSame ? (usesEditedHelper ? "rewritten" : "same") : "renamed"
    comparisons.set(test, { text, successor, successors: [successor], lost: [], lostRows: [], loosened: [] })
    if (successor.rows.length === test.rows.length) untouched.add(successor)
  }

  const edited = before.filter((test) => !comparisons.has(test))
  if (edited.length === 0) return comparisons
  const groupsWithLosses = new Set(edited.filter((test) => !successors.has(test)).map(groupOf))
  const gained = new Map(files.map((file) => [file.path, gainedBy(file)]))
  const counterparts = counterpartsOf({
    edited: new Map(edited.map((test) => [test, successors.get(test)])),
    fresh: after.filter((test) => !untouched.has(test) && runs(test)),
    neighbours: [...untouched].filter((test) => groupsWithLosses.has(groupOf(test)) && runs(test)),
    gained,
    obsolete: new Set([...renames.keys(), ...files.flatMap(obsoleteIn)]),
  })

  const spokenFor = new Set(counterparts.values().map((counterpart) => counterpart?.assertion))
  for (const [test, pairs] of Map.groupBy(counterparts, ([expectation]) => expectation.test)) {
    const successor = successors.get(test)
    const kept = pairs.flatMap(([was, is]) => (is ? { was, is } : []))
    const lost = pairs.flatMap(([was, is]) => (is ? [] : was))
    const keptRows = new Set([...kept.map(({ was }) => was.row), ...(successor?.rows ?? [])].map((row) => row?.form))
    const lostRows = unique(lost.flatMap(({ row }) => (row && !keptRows.has(row.form) ? row : [])))
    const isExtended = kept.every(({ was, is }) => hasSameText(was, is))
    const takers = unique(kept.map(({ is }) => is.test))
    comparisons.set(test, {
      text: isExtended && takers.every((taker) => onlyGrew(test, taker)) ? "extended" : "rewritten",
      successor,
      successors: unique([...(successor ? [successor] : []), ...takers]),
      lost,
      lostRows,
      instead: lostRows.length > 0 ? [] : successor?.assertions.filter((assertion) => !spokenFor.has(assertion)),
      loosened: kept.flatMap(({ was, is }) => looseningOf(was, is, gained.get(is.test.file))),
    })
  }

  const used = new Set([...comparisons.values()].flatMap((one) => one.successors))
  const gone = edited.filter((test) => comparisons.get(test)?.successors.length === 0)
  const unused = after.filter((test) => !used.has(test))
  for (const [test, replacement] of replacementsOf(gone, unused)) {
    const comparison = comparisons.get(test)
    if (comparison) comparisons.set(test, { ...comparison, replacement })
  }
  return comparisons
}
