/** A file is product code only where something shows it. Otherwise it is unknown to each check that might load it. */
import { posix } from "node:path"
import { allTools, reached, reachOf } from "./follow.ts"
import { isAsset, isBuildScript, isEntryPoint, isProse, isShipped, isTooling, soundsLikeSettings } from "./names.ts"
import { type Change, looksLikeTest, type Project } from "./project.ts"
import { within } from "./reach.ts"
import { atStart, folderOf, importsOf, namesFolder, uses } from "./reading.ts"
import {
  assertsAlone,
  changedCode,
  isProductSource,
  judgesUsing,
  MOST_READ,
  namedBySettings,
  usedByCode,
} from "./references.ts"
import { isShellScript } from "./scripts.ts"

/** The product finds the files of this folder by itself, as it would its plugins or translations. */
const inFolderOfCode = (path: string, project: Project): boolean => {
  const folder = folderOf(path)
  const users = (word: string): string[] =>
    project
      .mentioning(word)
      .filter((one) => isProductSource(one, project))
      .slice(0, MOST_READ)
  return (
    folder !== undefined &&
    project.once(`folder ${folder}`, () =>
      [...users(folder).map((one) => atStart(one, project)), ...changedCode(project)].some(
        (user) => namesFolder(user, folder) && !assertsAlone(user.path, project),
      ),
    )
  )
}

/** The tests import from the top-level folder that it lies in, so that folder is the product's package. */
const inTestedPackage = (path: string, project: Project): boolean => {
  const [top = "", inner] = path.split("/")
  const importsFromIt = (test: string): boolean =>
    !test.startsWith(`${top}/`) &&
    importsOf(atStart(test, project), project).some(({ from }) => from.split(/[/.:]/).includes(top))
  const isTested = (): boolean =>
    project
      .mentioning(top)
      .filter((one) => project.isSource(one) && looksLikeTest(one, project))
      .slice(0, MOST_READ)
      .some(importsFromIt)
  return (
    inner !== undefined &&
    !isTooling(path) &&
    (project.once(`package ${top}`, isTested) || hasPackageMark(path, project))
  )
}

const hasPackageMark = (path: string, project: Project): boolean =>
  ["index", "__init__"].some((name) =>
    project.startingPaths().has(`${posix.dirname(path)}/${name}${posix.extname(path)}`),
  )

/** The part of a manifest that describes the product names it, as its entry point or the like. */
const namedByManifest = (path: string, project: Project): boolean =>
  project.mentioning(posix.basename(path)).some((file) => {
    const manifest = project.manifestOf(file)
    if (!manifest) return false
    const tasks = { checking: new Set<string>(), building: new Set<string>() }
    const whole = project.before(file) ?? ""
    const text = [manifest.settings, manifest.unknown].reduce((so, splice) => splice?.("", so, tasks) ?? "", whole)
    return uses({ path: file, text: manifest.withScripts?.(text, () => "") ?? text }, path, project)
  })

/** What a shell script does with a file is known from following it, so its naming the file shows nothing more. */
const usedByTests = (path: string, project: Project): boolean =>
  judgesUsing(path, project).some((user) => !(isShellScript(user) && reached("scripts", user.path, project)))

/** `mayRead` is false beyond the number of files whose users are looked up one by one. */
const isProduct = (change: Change, project: Project, mayRead: boolean): boolean => {
  const { path } = change
  const isRun = allTools(project).some(({ does, paths }) => does === "runs" && paths.includes(path))
  if (reached("undecided", path, project)) return false
  if (reached("products", path, project) || project.isCompiled(path)) return true
  if (isProse(path) || isAsset(path)) return !isRun
  const isSource = project.isSource(path)
  if (soundsLikeSettings(path)) {
    const isHidden = /(^|\/)\./.test(path)
    return (
      (isShipped(path) && !isHidden && !isSource) ||
      (mayRead && (usedByCode(change, project) || (isSource && usedByTests(path, project))))
    )
  }
  if (mayRead && isSource && change.kind !== "added" && assertsAlone(path, project)) return false
  const isKnownByName = isBuildScript(path) || (isEntryPoint(path) && !path.includes("/"))
  if (isShipped(path) || (isSource && (isKnownByName || inTestedPackage(path, project)))) return true
  if (inFolderOfCode(path, project)) return true
  return (
    mayRead &&
    (usedByCode(change, project) || usedByTests(path, project) || (isSource && namedByManifest(path, project)))
  )
}

/** The commands that might run the file or load it as settings. One that only inspects it does neither. */
export const commandsLoading = ({ path, kind }: Change, project: Project, mayRead = true): string[] =>
  project.commands.filter((command) => {
    const { tools, inspected, undecided, fed } = reachOf(command, project)
    if (within(undecided, path) || fed.has(path)) return true
    const isSettings = soundsLikeSettings(path) || project.manifestOf(path) !== undefined
    // That a script asks whether a file is there says nothing of what reads it afterwards.
    const lookedAt = [...(inspected.get(path) ?? [])].some(
      (program) => kind !== "modified" || !/^(test|\[|ls)$/.test(program),
    )
    // A look at the whole project says as little, since that takes in every tool's settings.
    const inInspectedFolder = within(inspected, posix.dirname(path)) && !inspected.has(".")
    if (lookedAt || (inInspectedFolder && !isSettings && !project.isSource(path))) return false
    if (tools.some(({ does }) => does === "runs")) return true
    return tools.some(({ does }) => does !== "inspects") && (isSettings || (mayRead && namedBySettings(path, project)))
  })

export const unknownTo = (change: Change, project: Project, mayRead: boolean): string[] => {
  const commands = commandsLoading(change, project, mayRead)
  return commands.length > 0 && !isProduct(change, project, mayRead) ? commands : []
}
