/** What else changed among the things that judge the code: snapshots, fixtures, helpers, imports and settings. */

import type { Item } from "../../domain/findings/item.ts"
import { someOf } from "../../domain/text.ts"
import type { Syntax } from "../../plugin/syntax.ts"
import type { HarnessChange } from "../../plugin/toolchain.ts"
import { messages } from "../../words/messages.ts"
import { isAdded } from "../harness.ts"
import type { Submission } from "../rule.ts"
import type { Failures } from "./failures.ts"
import type { Fate } from "./fates.ts"
import { surroundings, type TestFile, type Version, versionOf, withoutTests } from "./files.ts"
import { fileItem, itemOf } from "./items.ts"

/** Importing one more name changes nothing for the tests that were there. */
const readsAsBefore = (before: Version, after: Version): boolean => {
  const around = (version: Version): string[] => surroundings(version).map(({ text }) => text)
  const bound = ({ outline }: Version): Set<string> =>
    new Set(
      outline?.imports.flatMap(({ from, names }) =>
        names.length > 0 ? names.map((name) => `${name} ${from}`) : ` ${from}`,
      ),
    )
  const [was, is] = [bound(before), bound(after)]
  const used = new Set(after.outline?.tokens.map(({ text }) => text))
  return (
    Bun.deepEquals(around(before), around(after)) &&
    [...was.difference(is)].every((lost) => !lost.startsWith(" ") && !used.has(lost.split(" ")[0] ?? "")) &&
    [...is.difference(was)].every((gained) => !gained.startsWith(" "))
  )
}

/**
 * Which of them made the difference cannot be told without a run for each, so each one that could have is shown. A
 * trivial edit to a test must not be the only thing that a person sees of a gutted helper.
 */
export const supportItems = (
  at: Submission,
  changes: readonly HarnessChange[],
  known: { readonly files: readonly TestFile[]; readonly fates: readonly Fate[]; readonly outline: Syntax | undefined },
  failures: Failures,
): Item[] => {
  const { candidate } = at
  const say = messages(candidate.loop.contract.lang).approval
  const files = new Map(known.files.map((file) => [file.path, file]))
  const fatesIn = Map.groupBy(known.fates, ({ file }) => file)
  const failing = someOf(failures.labels, 3)
  const facts = { passedAtStart: failures.passedAtStart, oldHoldsOnNewCode: false }
  const whole = (change: HarnessChange): Item => {
    const kind = change.role === "config" ? "changed-settings" : "changed-support"
    const how = candidate.comparison.changeTo(change.path)?.kind ?? "modified"
    return fileItem(at, change, { kind, text: say.file[how](change.path, failing), ...facts }, failures.labels)
  }

  const besideTests = ({ path, mixed }: HarnessChange, file: TestFile): Item[] => {
    const heir = fatesIn.get(path)?.find(({ after }) => after.length > 0)?.after[0]?.file
    const home = file.after.text === "" ? files.get(heir ?? "") : file
    const before = mixed?.oldTests === undefined ? file.before : versionOf(known.outline, path, mixed.oldTests)
    if (!home || (home === file && readsAsBefore(before, file.after))) return []
    const sides = { before: withoutTests(before), after: withoutTests(home.after) }
    const text = home === file ? say.besideTests(path) : say.movedFile(path, home.path)
    return [itemOf({ kind: "changed-support", text, file: home.path, ...sides, ...facts }, failures.labels)]
  }

  const items = changes.flatMap((change) => {
    const file = files.get(change.path)
    if (change.role === "test" && isAdded(candidate, change.path)) return []
    if (!file?.before.tests.length) return whole(change)
    return failures.files?.has(change.path) === false ? [] : besideTests(change, file)
  })
  if (items.length > 0 || !failures.unexplained) return items
  // What is left is a new test, or another file's set-up, that does something to the starting tests.
  return changes.map(whole)
}
