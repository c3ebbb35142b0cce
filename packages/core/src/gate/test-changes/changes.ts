/** The items that the changes to tests come to: one for each change. */
import { type Finding, note } from "../../domain/findings/finding.ts"
import type { Item } from "../../domain/findings/item.ts"
import { hunksBetween } from "../../domain/patch.ts"
import { clip, oneLine, unique } from "../../domain/text.ts"
import type { Code } from "../../plugin/syntax.ts"
import { digestOf } from "../result.ts"
import { sourceOf, type TestFile, withoutTests } from "./files.ts"
import { type FileChange, itemOf } from "./items.ts"
import { needsApproval, type TestOutcome } from "./outcomes.ts"
import { type Renames, renamed } from "./renames.ts"
import { negationsIn } from "./statements.ts"
import { hasSameHelpers, type Suspect } from "./support.ts"
import { isValue, tokensIn } from "./tokens.ts"

export interface Changes {
  readonly outcomes: readonly TestOutcome[]
  readonly suspects: readonly (Suspect & FileChange)[]
  /** What fails with the starting files. */
  readonly failing: readonly string[]
  readonly renames: Renames
}

const LONGEST_QUOTE = 120
const LEAD_IN = 30

export const quoted = ({ text }: Code): string => clip(oneLine(text), LONGEST_QUOTE)

/** Of two long ones, each is quoted from just before where they differ. */
export const quotedAgainst = (code: Code, other: Code | undefined): string => {
  const own = [...oneLine(code.text)]
  const others = [...oneLine(other?.text ?? "")]
  const differsAt = own.findIndex((character, index) => character !== others[index])
  const from = (differsAt < 0 ? own.length : differsAt) - LEAD_IN
  if (from <= 0 || Math.max(own.length, others.length) <= LONGEST_QUOTE) return quoted(code)
  return clip(`…${own.slice(from).join("")}`, LONGEST_QUOTE)
}

/** As after a change of runner, under which the old versions cannot load. */
const seemsPorted = ({ before, successors, lost, loosened }: TestOutcome): boolean => {
  const had = tokensIn(before?.form)
  const has = successors.flatMap(({ form }) => tokensIn(form))
  const keepsValues = new Set(had.filter(isValue)).isSubsetOf(new Set(has))
  return had.length > 0 && lost.length + loosened.length === 0 && keepsValues && negationsIn(had) === negationsIn(has)
}

const sentenceFor = (outcome: TestOutcome): Finding => {
  const { kind, label: test, holds, lost, successors, replacement } = outcome
  if (kind === "skipped") return note("test-skipped", { test })
  if (kind !== "removed" && holds === false) return note("test-changed", { test })
  if (kind !== "removed") return note(seemsPorted(outcome) ? "test-ported" : "test-changed-untried", { test })
  if (lost.length > 0) return note("test-partly-removed", { test, lost: lost.map(quoted) })
  if (replacement) return note("test-replaced", { test, successor: replacement.name })
  return note(successors.length > 0 ? "test-runs-less" : "test-removed", { test })
}

/** The lines that differ outside a file's tests, as a heading for either side of one of them. */
const helperLines = (file: TestFile | undefined, sign: "-" | "+"): string => {
  const hunks = file ? hunksBetween(withoutTests(file.before), withoutTests(file.after), 0) : []
  const lines = hunks.flatMap((hunk) => hunk.lines.flatMap((line) => (line[0] === sign ? line.slice(1) : [])))
  return file ? `${[...lines, "…"].join("\n")}\n` : ""
}

const testItem = (outcome: TestOutcome, withHelpersOf: TestFile | undefined, failsOnOldCode: boolean | null): Item => {
  const { kind, before, successors, replacement } = outcome
  const after = replacement ? [replacement] : successors
  const described = {
    kind: kind === "renamed" ? "changed-test" : `${kind}-test`,
    text: sentenceFor(outcome),
    file: outcome.file ?? null,
    test: outcome.name,
    before: before ? helperLines(withHelpersOf, "-") + sourceOf(before) : null,
    after: after.length > 0 ? helperLines(withHelpersOf, "+") + after.map(sourceOf).join("\n\n") : null,
    passedAtStart: outcome.passedAtStart,
    oldHoldsOnNewCode: outcome.holds,
    newFailsOnOldCode: failsOnOldCode,
  }
  return itemOf(described, outcome.label)
}

const supportItem = (suspect: Suspect & FileChange, failing: readonly string[]): Item => {
  const { path, role, how, testFile, passedAtStart } = suspect
  const facts = { passedAtStart, oldHoldsOnNewCode: false }
  if (!testFile) {
    const kind = role === "config" ? "changed-settings" : "changed-support"
    const text = note("support-changed", { file: path, how, failing: failing.slice(0, 3) })
    const { before, after, entry } = suspect
    return itemOf({ kind, text, file: path, before, after, ...facts }, entry, failing)
  }
  const text =
    testFile.path === path
      ? note("helpers-changed", { file: path })
      : note("test-file-moved", { from: path, to: testFile.path })
  const sides = { before: withoutTests(testFile.before), after: withoutTests(testFile.after) }
  return itemOf({ kind: "changed-support", text, file: testFile.path, ...sides, ...facts }, failing)
}

/** It shows the first as an example, and its digest covers them all. */
const renameItem = (first: Item, all: readonly Item[], renames: Renames): Item => {
  const agreed = (fact: "passedAtStart" | "newFailsOnOldCode"): boolean | null => {
    const values = unique(all.flatMap((item) => item[fact] ?? []))
    return values.length === 1 ? (values[0] ?? null) : null
  }
  const files = unique(all.flatMap(({ file }) => file ?? []))
  return {
    ...first,
    text: note("tests-follow-rename", { renames: [...renames].map((pair) => pair.join(" → ")), files }),
    passedAtStart: agreed("passedAtStart"),
    oldHoldsOnNewCode: false,
    newFailsOnOldCode: agreed("newFailsOnOldCode"),
    digest: digestOf(all.map(({ digest }) => digest).sort()),
  }
}

export const itemsFor = (
  { outcomes, suspects, failing, renames }: Changes,
  failsOnOldCode: (outcome: TestOutcome) => boolean | null = () => null,
): Item[] => {
  const followsRename = ({ testFile, before, after }: Suspect & FileChange): boolean =>
    renames.size > 0 && (testFile ? hasSameHelpers(testFile, renames) : renamed(before ?? "", renames) === after)
  const asked = outcomes.filter(needsApproval)
  const changedIn = Map.groupBy(
    asked.filter(({ kind }) => kind === "changed"),
    ({ file }) => file,
  )

  const ofRename: Item[] = []
  const ofSupport: Item[] = []
  // Helpers that changed with a test are part of that change, and are shown with it.
  const helpersWith = new Map<TestOutcome, TestFile | undefined>()
  for (const suspect of suspects) {
    const test = suspect.isExplained ? changedIn.get(suspect.path)?.[0] : undefined
    if (followsRename(suspect)) ofRename.push(supportItem(suspect, failing))
    else if (test) helpersWith.set(test, suspect.testFile)
    else ofSupport.push(supportItem(suspect, failing))
  }

  const { renamed: renamedTests = [], other = [] } = Object.groupBy(asked, ({ kind }) =>
    kind === "renamed" ? "renamed" : "other",
  )
  const itemFor = (outcome: TestOutcome): Item => testItem(outcome, helpersWith.get(outcome), failsOnOldCode(outcome))
  const rename = [...renamedTests.map(itemFor), ...ofRename]
  return [...(rename[0] ? [renameItem(rename[0], rename, renames)] : []), ...other.map(itemFor), ...ofSupport]
}
