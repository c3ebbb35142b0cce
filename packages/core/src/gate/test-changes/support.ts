/** Which of the changed snapshots, fixtures, helpers, imports and settings may have made the starting tests fail. */
import { isPlaceholder, pairTests, testLabel } from "../../domain/ledger.ts"
import type { TestResult } from "../../plugin/source.ts"
import type { Span } from "../../plugin/syntax.ts"
import type { HarnessChange } from "../../plugin/toolchain.ts"
import { contains } from "../probes/breaks.ts"
import { surroundings, type TestFile, type Version } from "./files.ts"
import { needsApproval, type Runs, type TestOutcome } from "./outcomes.ts"
import { type Renames, renamed } from "./renames.ts"

export interface SupportFile extends HarnessChange {
  readonly how: "added" | "modified" | "deleted"
  /** Undefined unless it held tests at the start. */
  readonly testFile?: TestFile
}

export interface Suspect extends SupportFile {
  /** Of the tests that fail for want of it, where those can be told. */
  readonly passedAtStart: boolean | null
  /** For a file of tests: whether the failures in it are all those of tests that were edited themselves. */
  readonly isExplained: boolean
}

/** What may stand between tests and change nothing for them. */
const FILLER = /^(await|[()[\]{},]|=>)$/

/** The lines that declare what only tests used which are gone. */
const orphanedLines = (before: Version, after: Version): ((span: Span) => boolean) => {
  const namesNow = new Set(after.outline?.tokens.map(({ text }) => text))
  const tokens = before.outline?.tokens ?? []
  const uses = Map.groupBy(tokens, ({ text }) => text)
  const isOrphan = (name: string): boolean => !namesNow.has(name) && (uses.get(name)?.length ?? 0) > 1
  const declarations = [
    ...(before.outline?.functions.filter(({ name }) => isOrphan(name)) ?? []),
    ...surroundings(before).filter(({ text }, index, all) => isOrphan(text) && all[index + 1]?.text === "="),
  ]
  return ({ line }) => declarations.some((one) => one.line <= line && line <= one.endLine)
}

/** The helpers, hooks and tables of a file, without the lines that only open a group. */
const helpersOf = (version: Version, isLeftOut: (span: Span) => boolean): string[] => {
  const tokens = surroundings(version)
  const titles = new Set(version.tests.flatMap(({ suite }) => suite.map((title) => `"${title}"`)))
  const groupLines = new Set(tokens.flatMap(({ text, line }) => (titles.has(text) ? line : [])))
  return tokens.flatMap((token) =>
    FILLER.test(token.text) || groupLines.has(token.line) || isLeftOut(token) ? [] : token.text,
  )
}

/** Each imported name with its module. A module that is only loaded has an empty name. */
const bindingsOf = ({ outline }: Version): string[] =>
  outline?.imports.flatMap(({ from, names }) => (names.length > 0 ? names : [""]).map((name) => `${name} ${from}`)) ??
  []

/** Whether the tests that remain have what they had around them. Importing one more name changes nothing for them. */
export const hasSameHelpers = ({ before, after }: TestFile, renames: Renames = new Map()): boolean => {
  const asNow = (text: string): string => renamed(text, renames)
  const had = new Set(bindingsOf(before).map(asNow))
  const has = new Set(bindingsOf(after))
  const used = new Set(["", ...(after.outline?.tokens.map(({ text }) => text) ?? [])])
  const nameIn = (binding: string): string => binding.slice(0, binding.indexOf(" "))
  const helpersNow = helpersOf(after, () => false)
  return (
    [orphanedLines(before, after), () => false].some((isLeftOut) =>
      Bun.deepEquals(helpersOf(before, isLeftOut).map(asNow), helpersNow),
    ) &&
    [...had.difference(has)].every((binding) => !used.has(nameIn(binding))) &&
    [...has.difference(had)].every((binding) => nameIn(binding) !== "")
  )
}

/** What fails with the starting files, less the tests that only lost their mark of an expected failure. */
export const failuresOf = ({ blamed }: Runs, outcomes: readonly TestOutcome[]): string[] => {
  const mended = outcomes.flatMap(({ isMended, oldResults }) => (isMended ? oldResults.map(testLabel) : []))
  return [...blamed.difference(new Set(mended))].sort()
}

/** Then only removed tests fail, and nothing that remains needs a changed file. */
const allThatRemainHold = ({ now, replayed }: Runs, outcomes: readonly TestOutcome[]): boolean => {
  const held = new Set(replayed.flat().flatMap((result) => (result.status === "pass" ? testLabel(result) : [])))
  const editedFiles = new Set(outcomes.map(({ file }) => file))
  const elsewhere = now.flat().filter(({ status, file }) => status === "pass" && !editedFiles.has(file))
  return (
    outcomes.every(({ holds, successors, replacement }) => holds || (successors.length === 0 && !replacement)) &&
    elsewhere.every((result) => held.has(testLabel(result)))
  )
}

/**
 * Which of them made the difference cannot be told without a run for each, so each one that could have is a suspect. A
 * trivial edit to a test must not be the only thing that a person sees of a gutted helper.
 */
export const suspectsAmong = (
  files: readonly SupportFile[],
  runs: Runs,
  outcomes: readonly TestOutcome[],
  unread: readonly string[] = [],
): Suspect[] => {
  const failing = new Set(failuresOf(runs, outcomes))
  if (failing.size === 0) return []
  // A package that does not compile names no file, and so is no more telling than a check that fails as a whole.
  const failures = runs.replayed
    .flat()
    .filter((result) => result.status === "fail" && failing.has(testLabel(result)))
    .filter((result) => result.file !== undefined || !isPlaceholder(result))
  const outcomeOf = new Map(outcomes.flatMap((outcome) => outcome.oldResults.map((result) => [result, outcome])))
  const outcomesIn = Map.groupBy(outcomes, ({ file }) => file)
  const fileOf = (result: TestResult): string | undefined => outcomeOf.get(result)?.file ?? result.file
  const withSubtests = (outcome: TestOutcome | undefined): TestOutcome[] => {
    const parent = outcome?.before
    if (parent?.ownForm === undefined) return outcome ? [outcome] : []
    const failingBeside = (outcomesIn.get(parent.file) ?? []).filter(({ holds }) => holds === false)
    return failingBeside.filter(({ before }) => before && contains(parent, before))
  }
  /** The test that fails and its failing subtests, or all those of a file that does not load. */
  const testsOf = (result: TestResult): TestOutcome[] => {
    const isWholeFile = isPlaceholder(result) || result.name === result.file
    return isWholeFile ? (outcomesIn.get(result.file) ?? []) : withSubtests(outcomeOf.get(result))
  }
  const isNamed = new Set(failures.map(testLabel)).isSupersetOf(failing) && failures.every(fileOf)
  const unexplained = failures.filter((result) => !testsOf(result).some(needsApproval))
  const isExplained = unexplained.length === 0 && (isNamed || outcomes.some(needsApproval))

  if (isNamed && isExplained && allThatRemainHold(runs, outcomes)) return []
  const mayHide = !isExplained || outcomes.some(({ kind }) => kind === "changed")
  const unheard = outcomes.filter(({ holds }) => holds === null)
  const failingFiles = new Set([...failures.map(fileOf), ...unheard.map(({ file }) => file)])
  const likely = files.filter(({ path, role, how, testFile }) => {
    if (unread.includes(path)) return false
    if (!testFile) return how === "added" ? role === "config" : how === "modified" || mayHide
    const isMeant = !isNamed || failingFiles.has(path)
    return isMeant && testFile.after.text !== "" && !hasSameHelpers(testFile)
  })
  // What is left is a new test, or another file's set-up, that does something to the starting tests.
  const suspects = likely.length > 0 || isExplained ? likely : files.map((file) => ({ ...file, testFile: undefined }))

  const startOf = new Map(pairTests(unexplained, runs.atStart.flat()).pairs)
  const unexplainedIn = Map.groupBy(unexplained, fileOf)
  const passedAtStart = (results: readonly TestResult[], isSoleCause: boolean): boolean | null => {
    const statuses = new Set(results.map((result) => startOf.get(result)?.status))
    if (statuses.size !== 1) return null
    return statuses.has("pass") ? true : statuses.has("fail") && isSoleCause ? false : null
  }
  const ofAll = passedAtStart(unexplained, suspects.length === 1)
  return suspects.map((file) => {
    const own = unexplainedIn.get(file.path) ?? []
    const hasItems = outcomesIn.get(file.path)?.some(needsApproval) === true
    return {
      ...file,
      passedAtStart: file.testFile ? passedAtStart(own, true) : ofAll,
      isExplained: file.testFile !== undefined && own.length === 0 && hasItems,
    }
  })
}
