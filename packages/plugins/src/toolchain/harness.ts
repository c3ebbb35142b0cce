/** Sorts a loop's changes into the code and what judges it. The gate then judges by running, not by this alone. */
import { posix } from "node:path"
import type { ChangeSet, HarnessChange } from "hermes-loop/core"
import { type Reach, reachOf } from "./commands/reach.ts"
import { isLinter, isReader } from "./commands/tools.ts"
import { inSourceTests, withExamples } from "./grafts/examples.ts"
import { manifestGraft } from "./grafts/manifests.ts"
import { isTestModule, rustChanges } from "./grafts/rust.ts"
import { withoutMeddling } from "./meddling.ts"
import {
  inProductFolder,
  isBuildScript,
  isOpaqueBuildFile,
  isRunnerConfig,
  isSource,
  isTestFile,
  isTestSupport,
  maybeTestSupport,
} from "./names.ts"
import { type Change, MOST_READ, testSources, usedByCode } from "./references.ts"
import { mayHoldExpectations, setupFiles, supportsTests } from "./support.ts"

interface Sorting {
  readonly changes: ChangeSet
  readonly reach: Reach
  readonly setup: () => ReadonlySet<string>
}

/** What a change is, `[]` for code, or undefined to leave it to the next rule. */
type Rule = (change: Change, sorting: Sorting) => HarnessChange[] | undefined

const versionsOf = (path: string, changes: ChangeSet): [before: string, after: string] => [
  changes.before(path) ?? "",
  changes.after(path) ?? "",
]

const runnerSettings: Rule = ({ path }, { changes }) => {
  const forVitest =
    /(^|\/)vite\.config\./.test(path) && versionsOf(path, changes).some((text) => /\btest\s*:/.test(text))
  return isRunnerConfig(path) || forVitest ? [{ path, role: "config" }] : undefined
}

const namedAsTest: Rule = (change, { changes, reach }) => {
  const { path, kind } = change
  if (!isTestFile(path) && !isTestSupport(path)) return undefined
  // A product may have an `ab-test.js` or a `src/test/` of its own.
  const mayBeCode = inProductFolder(path) && !/\.rs$|\.(test|spec)\./.test(path) && !changes.testFiles.has(path)
  if (mayBeCode && usedByCode(change, changes, reach.scripts)) return []
  const awaited =
    kind === "added" &&
    reach.tools.some(({ line, paths }) => paths.includes(path) && !isReader(line) && !isLinter(line))
  return [{ path, role: "test", ...(awaited && { awaited }) }]
}

const manifest: Rule = ({ path, kind }, { changes, reach }) => {
  const graft = manifestGraft(posix.basename(path), reach.tasks)
  if (!graft) return undefined
  // A new package brings its own settings, and no starting test lies under them.
  const folder = posix.dirname(path)
  if (kind === "added" && folder !== "." && ![...changes.startingPaths()].some((old) => old.startsWith(`${folder}/`)))
    return []
  const [before, after] = versionsOf(path, changes)
  const oldTests = graft(before, after)
  if (oldTests === after) return []
  const whole = oldTests === undefined || kind === "deleted"
  return [{ path, role: "config", mixed: whole ? undefined : { oldTests, newTests: graft(after, before) } }]
}

const reportedAsTest: Rule = ({ path }, { changes }) => {
  if (!changes.testFiles.has(path)) return undefined
  const [before, after] = versionsOf(path, changes)
  const [was, is] = [inSourceTests(before), inSourceTests(after)]
  if (was.size === 0 || !isSource(path)) return [{ path, role: "test" }]
  if (Bun.deepEquals(was, is)) return []
  const oldTests = after === "" ? undefined : withExamples(after, is, was)
  return [{ path, role: "test", mixed: { oldTests, newTests: withExamples(before, was, is) } }]
}

const runByChecks: Rule = ({ path, kind }, { reach, setup }) =>
  reach.scripts.has(path) || (kind !== "added" && isSource(path) && setup().has(path))
    ? [{ path, role: "config" }]
    : undefined

const support: Rule = (change, { changes, reach }) =>
  supportsTests(change, changes, reach) ? [{ path: change.path, role: "test" }] : undefined

const meddling: Rule = ({ path, kind }, { changes, reach }) => {
  const oldTests = kind === "modified" ? withoutMeddling(path, changes, reach) : undefined
  return oldTests === undefined ? undefined : [{ path, role: "config", mixed: { oldTests, newTests: undefined } }]
}

const readByTests: Rule = (change, { changes, reach }) =>
  mayHoldExpectations(change, changes, reach) ? [{ path: change.path, role: "test", unsure: true }] : undefined

const undecidable: Rule = ({ path }, { reach }) =>
  (reach.programs.has(path) && !isBuildScript(path)) || isOpaqueBuildFile(path)
    ? [{ path, role: "config", unsure: true }]
    : undefined

const BY_NAME = [runnerSettings, namedAsTest, manifest, reportedAsTest, runByChecks]
const BY_TEXT = [support, meddling, readByTests]

const classify = (change: Change, sorting: Sorting, mayRead: boolean): HarnessChange[] => {
  for (const rule of [...BY_NAME, ...(mayRead || maybeTestSupport(change.path) ? BY_TEXT : []), undecidable]) {
    const found = rule(change, sorting)
    if (found) return found
  }
  return []
}

export const harnessOf = (changes: ChangeSet): HarnessChange[] => {
  let setup: ReadonlySet<string> | undefined
  const sorting = { changes, reach: reachOf(changes.commands, changes), setup: () => (setup ??= setupFiles(changes)) }
  const isRust = ({ path }: Change): boolean => path.endsWith(".rs") && !isTestFile(path) && !isTestSupport(path)
  const rust = changes.changes.filter(isRust).map(({ path }) => path)
  const testModules = rust.filter((path) => isTestModule(path, changes))
  const others = changes.changes.filter((change) => !isRust(change))
  const read = new Set(others.filter(({ kind }) => kind !== "added").slice(0, MOST_READ))
  return [
    ...others.flatMap((change) => classify(change, sorting, read.has(change))),
    ...testModules.map((path): HarnessChange => ({ path, role: "test" })),
    ...rustChanges(
      rust.filter((path) => !testModules.includes(path)),
      changes,
    ),
  ]
}

/** The starting tests, or where there are none, the scripts that judge the code. */
export const startingTests = (changes: ChangeSet): string[] => {
  const tests = testSources(changes)
  return tests.length > 0 ? tests : [...reachOf(changes.commands, changes).scripts]
}
