/** A file is product code only where something shows it. Otherwise it is unknown to each check that might load it. */

import { posix } from "node:path"
import { UNKNOWN } from "../../ecosystems/arguments.ts"
import { isGivenToARun, reached, reachOf } from "../commands/follow.ts"
import { testSources } from "../commands/purpose.ts"
import { within } from "../commands/reach.ts"
import { inSourceFolder, isAsset, isEntryPoint, isProse, isToolFile } from "../names.ts"
import { type Change, looksLikeTest, type Project } from "../project.ts"
import {
  asItIs,
  asserts,
  codeUsedBy,
  importsOf,
  isNamedByManifest,
  isShellScript,
  liesApartFrom,
  namesFolder,
  type Text,
  uses,
  usesTestFramework,
} from "../reading.ts"
import {
  assertsAlone,
  changedCode,
  changedTests,
  holding,
  isProductSource,
  isSubjectOf,
  judgesUsing,
  namedBySettings,
  usedByCode,
} from "./references.ts"

/** The product finds the files of this folder by itself, as it would its plugins or translations. */
const isFolderOfCode = (folder: string, project: Project): boolean =>
  project.once(`folder ${folder}`, () =>
    [...holding([folder], project, (path) => isProductSource(path, project)), ...changedCode(project)].some(
      (user) => namesFolder(user, folder) && !assertsAlone(user.path, project),
    ),
  )

/** Tests import from this top-level folder, so it is the product's package. */
const isTestedPackage = (top: string, project: Project): boolean =>
  project.once(`package ${top}`, () =>
    holding([top], project, (path) => looksLikeTest(path, project) && !path.startsWith(`${top}/`)).some((test) =>
      importsOf(test, project).some(({ from }) => from.split(/[/.:]/).includes(top)),
    ),
  )

const inPackage = (path: string, project: Project): boolean => {
  const { dir, ext } = posix.parse(path)
  if (dir === "") return isEntryPoint(path)
  const hasEntryPoint = ["index", "__init__"].some((name) => project.startingPaths().has(`${dir}/${name}${ext}`))
  return hasEntryPoint || isTestedPackage(dir.split("/")[0] ?? "", project)
}

/** What a shell script does with a file is known from following it, so its naming the file shows nothing more. */
const usedByTests = (path: string, project: Project): boolean =>
  judgesUsing(path, project).some((user) => !(isShellScript(user) && reached("scripts", user.path, project)))

/** A new module is what its test is about, unless it lies apart from the other code that the test uses, as a helper would. */
const isTestedBy = (test: Text, path: string, project: Project): boolean => {
  const file = asItIs(path, project)
  if (isSubjectOf(test.path, path, project)) return true
  if (asserts(file, project) || usesTestFramework(file, project)) return false
  const otherCode = codeUsedBy(test, project)
  return otherCode.length === 0 || !liesApartFrom(otherCode, path)
}

/** Where there were no tests, nothing judged the code, and all that the first ones use is what they test. */
const isSubjectOfNewTests = ({ path, kind }: Change, project: Project): boolean => {
  const areFirst = testSources(project).length === 0
  if (!areFirst && kind !== "added") return false
  return changedTests(project).some(
    (test) => uses(test, path, project) && (areFirst || isTestedBy(test, path, project)),
  )
}

const isProduct = (change: Change, project: Project): boolean => {
  const { path, kind } = change
  if (reached("undecided", path, project)) return false
  if (reached("products", path, project) || project.isCompiled(path)) return true
  if (isProse(path) || isAsset(path)) return !isGivenToARun(path, project)
  const isSource = project.isSource(path)
  if (isToolFile(path)) return usedByCode(change, project) || (isSource && usedByTests(path, project))
  if (isSource && kind !== "added" && assertsAlone(path, project)) return false
  if (inSourceFolder(path) || (isSource && inPackage(path, project))) return true
  return (
    (path.includes("/") && isFolderOfCode(posix.basename(posix.dirname(path)), project)) ||
    usedByCode(change, project) ||
    usedByTests(path, project) ||
    (isSource && (isNamedByManifest(path, project) || isSubjectOfNewTests(change, project)))
  )
}

/** The commands that might run the file or load it as settings. One that only inspects it does neither. */
export const commandsLoading = ({ path, kind }: Change, project: Project): string[] =>
  project.commands.filter((command) => {
    const { tools, inspected, undecided, fed } = reachOf(command, project)
    if (within(undecided, path) || fed.has(path)) return true
    const isNamedForATool = tools.some(({ words }) =>
      posix.basename(path).startsWith(posix.basename(words[0] ?? UNKNOWN)),
    )
    const isSettings = isToolFile(path) || isNamedForATool || project.manifestOf(path) !== undefined
    // That a script asks whether a file is there says nothing of what reads it afterwards.
    const lookedAt = [...(inspected.get(path) ?? [])].some(
      (program) => kind !== "modified" || !/^(test|\[|ls)$/.test(program),
    )
    // A look at the whole project says as little, since that takes in every tool's settings.
    const inInspectedFolder = within(inspected, posix.dirname(path)) && !inspected.has(".")
    if (lookedAt || (inInspectedFolder && !isSettings && !project.isSource(path))) return false
    if (tools.some(({ does }) => does === "runs")) return true
    return tools.some(({ does }) => does !== "inspects") && (isSettings || namedBySettings(path, project))
  })

export const unknownTo = (change: Change, project: Project): string[] => {
  const commands = commandsLoading(change, project)
  return commands.length > 0 && !isProduct(change, project) ? commands : []
}
