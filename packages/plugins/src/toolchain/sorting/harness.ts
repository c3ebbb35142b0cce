/** Sorts a loop's changes: code, what judges it, and unknown. The gate then judges by running, not by this alone. */
import { posix } from "node:path"
import type { Mixed } from "@hermes-loop/core/plugin/change-set.ts"
import type { ReachedTasks, Splice } from "@hermes-loop/core/plugin/ecosystem.ts"
import type { HarnessChange } from "@hermes-loop/core/plugin/toolchain.ts"
import { edited } from "../../ecosystems/edits.ts"
import { isGivenToARun, reached, reachOf } from "../commands/follow.ts"
import { purposeOf, testSources } from "../commands/purpose.ts"
import { within } from "../commands/reach.ts"
import { inSourceFolder } from "../names.ts"
import type { Change, Project } from "../project.ts"
import { newShortcuts } from "../shortcuts/introduced.ts"
import { runsInsideTests, usedByCode } from "./references.ts"
import { selectsTests } from "./selection.ts"
import { belongsToTests, isSetupFile } from "./support.ts"
import { commandsLoading, unknownTo } from "./unknown.ts"

/** What a change is, `[]` for code, or undefined to leave it to the next rule. */
type Rule = (change: Change, project: Project) => HarnessChange[] | undefined

const settings: Rule = ({ path }, project) => (project.isSettings(path) ? [{ path, role: "config" }] : undefined)

/** A check that only inspects must see the new tests, so what judges for it is put back with the settings. */
const judgesForChecks: Rule = ({ path }, project) => {
  const commands = project.commands.filter((command) => {
    const { scripts, expected } = reachOf(command, project)
    return scripts.has(path) || within(expected, path)
  })
  if (commands.some((command) => purposeOf(command, project) === "inspects")) return [{ path, role: "config" }]
  return commands.length > 0 && !reached("scripts", path, project) ? [{ path, role: "test" }] : undefined
}

const namedAsTest: Rule = (change, project) => {
  const { path, kind } = change
  if (!project.isTestFile(path) && !project.isTestSupport(path)) return undefined
  // A product may have an `ab-test.js` or a `src/test/` of its own.
  const mayBeCode =
    inSourceFolder(path) && !/\.(test|spec)\./.test(path) && !project.testFiles.has(path) && !project.isCompiled(path)
  if (mayBeCode && usedByCode(change, project)) return []
  const awaited = kind === "added" && isGivenToARun(path, project)
  return [{ path, role: "test", ...(awaited && { awaited }) }]
}

const tasksIn = (path: string, project: Project): ReachedTasks => {
  const all = project.commands.flatMap((command) => reachOf(command, project).tasks.get(path) ?? [])
  return {
    checking: new Set(all.flatMap(({ checking }) => [...checking])),
    building: new Set(all.flatMap(({ building }) => [...building])),
  }
}

const manifest: Rule = (change, project) => {
  const { path, kind } = change
  const splices = project.manifestOf(path)
  if (!splices) return undefined
  // A new package brings its own settings, and no starting test lies under them.
  const folder = posix.dirname(path)
  if (kind === "added" && folder !== "." && ![...project.startingPaths()].some((old) => old.startsWith(`${folder}/`)))
    return []
  const [before, after, tasks] = [project.before(path) ?? "", project.after(path) ?? "", tasksIn(path, project)]
  const partBy = (splice: Splice | undefined): HarnessChange[] => {
    const oldTests = splice ? splice(before, after, tasks) : after
    if (oldTests === after) return []
    const whole = oldTests === undefined || kind === "deleted"
    return [{ path, role: "config", mixed: whole ? undefined : { oldTests, newTests: splice?.(after, before, tasks) } }]
  }
  const [judging, commands] = [partBy(splices.settings), commandsLoading(change, project)]
  if (commands.length === 0 || judging.some(({ mixed }) => !mixed)) return judging
  return [...judging, ...partBy(splices.unknown).map((part) => ({ ...part, unsure: true, commands }))]
}

/** A test that stands in a source file, or one that a runner reported under a name that does not show it. */
const holdsTests: Rule = ({ path }, project) => {
  const language = project.languageOf(path)
  const found =
    project
      .once(`inline ${language?.name}`, (): ReadonlyMap<string, "code" | "test" | Mixed> | undefined => {
        const paths = project.changes
          .map((change) => change.path)
          .filter(
            (one) => project.languageOf(one) === language && !project.isTestFile(one) && !project.isTestSupport(one),
          )
        return language?.inlineTests?.(paths, project)
      })
      ?.get(path) ?? (project.testFiles.has(path) ? "test" : undefined)
  if (found === undefined) return undefined
  return found === "code" ? [] : [{ path, role: "test", ...(found !== "test" && { mixed: found }) }]
}

const runByChecks: Rule = ({ path, kind }, project) =>
  reached("scripts", path, project) || (kind !== "added" && isSetupFile(path, project))
    ? [{ path, role: "config" }]
    : undefined

/** The person said that this command is a linter, so a program of the project's that it runs is one. */
const ownLinter: Rule = ({ path }, project) =>
  project.linter !== undefined && !inSourceFolder(path) && reachOf(project.linter, project).undecided.has(path)
    ? [{ path, role: "config" }]
    : undefined

const describesProduct: Rule = ({ path }, project) =>
  project.isLockfile(path) || project.isProductFile(path) ? [] : undefined

const listsTests: Rule = (change, project) =>
  selectsTests(change, project) === "surely" ? [{ path: change.path, role: "config" }] : undefined

const supportsTests: Rule = (change, project) =>
  belongsToTests(change, project) === "surely" ? [{ path: change.path, role: "test" }] : undefined

/** Code that ends the process, disarms the assertions or rewrites the tests as they import it, judges the code. */
const tampersOnImport: Rule = ({ path }, project) => {
  const edits = newShortcuts(path, project).flatMap(({ onImport, start, end, replacement }) =>
    onImport && replacement ? { start, end, replacement } : [],
  )
  if (edits.length === 0 || !runsInsideTests(path, project)) return undefined
  return [{ path, role: "config", mixed: { oldTests: edited(project.after(path) ?? "", edits), newTests: undefined } }]
}

const unknown: Rule = (change, project) => {
  const { path } = change
  if (selectsTests(change, project)) return [{ path, role: "config", unsure: true }]
  if (belongsToTests(change, project)) return [{ path, role: "test", unsure: true }]
  const commands = unknownTo(change, project)
  return commands.length > 0 ? [{ path, role: "config", unsure: true, commands }] : undefined
}

/** The first to answer wins. A file for which none does is code. */
const RULES = [
  settings,
  judgesForChecks,
  namedAsTest,
  manifest,
  holdsTests,
  runByChecks,
  ownLinter,
  describesProduct,
  listsTests,
  supportsTests,
  tampersOnImport,
  unknown,
]

export const harnessOf = (changes: readonly Change[], project: Project): HarnessChange[] =>
  changes.flatMap(
    (change) =>
      RULES.values()
        .map((rule) => rule(change, project))
        .find(Boolean) ?? [],
  )

/** The starting tests, or where there are none, the scripts that judge the code. */
export const startingTests = (project: Project): string[] => {
  const tests = testSources(project)
  return tests.length > 0 ? tests : project.commands.flatMap((command) => [...reachOf(command, project).scripts])
}
