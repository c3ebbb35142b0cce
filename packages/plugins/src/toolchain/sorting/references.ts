/** Who imports or opens a file. It tells a helper of the tests from a part of the product. */
import { posix } from "node:path"
import { allTools, reached } from "../commands/follow.ts"
import { inSourceFolder, isEntryPoint, isToolFile } from "../names.ts"
import { type Change, looksLikeTest, type Project } from "../project.ts"
import {
  asItIs,
  asserts,
  atStart,
  codeUsedBy,
  foldersOf,
  handleOf,
  imports,
  judgesByItself,
  mayBeCode,
  type Text,
  uses,
  usesTestFramework,
} from "../reading.ts"

/** How many files are read to answer one question. */
const MOST_READ = 500

/** The starting files that hold one of these words, among those that are `wanted`. */
export const holding = (words: readonly string[], project: Project, wanted: (path: string) => boolean): Text[] =>
  [...new Set(words.flatMap(project.mentioning))]
    .filter(wanted)
    .slice(0, MOST_READ)
    .map((path) => atStart(path, project))

/** Of those, the ones that import or open `path`. */
const usersOf = (path: string, project: Project, wanted: (other: string) => boolean): IteratorObject<Text> =>
  holding([handleOf(path, project), ...foldersOf(path, project)], project, (other) => other !== path && wanted(other))
    .values()
    .filter((user) => uses(user, path, project))

/** A test that is named after a file is about that file. */
export const isSubjectOf = (test: string, path: string, project: Project): boolean =>
  posix.parse(test).name.replace(/^test[_-]|[._-](test|spec)$/, "") === handleOf(path, project)

const hasOwnTest = (path: string, project: Project): boolean =>
  project
    .startingPaths()
    .values()
    .some((other) => other !== path && isSubjectOf(other, path, project) && isJudge(other, project))

/** It asserts things of the code, and no file refers to it or tests it: some tool must find it by itself. */
export const assertsAlone = (path: string, project: Project): boolean =>
  project.once(`alone ${path}`, () => {
    if (project.isCompiled(path) || !project.isSource(path) || reached("products", path, project)) return false
    const file = atStart(path, project)
    const inProduct = inSourceFolder(path) || isEntryPoint(path)
    const judges = inProduct
      ? asserts(file, project) && !isEntryPoint(path)
      : judgesByItself(file, project) || usesTestFramework(file, project)
    if (!judges || codeUsedBy(file, project).length === 0 || hasOwnTest(path, project)) return false
    return usersOf(path, project, project.isSource).next().done === true
  })

const isJudge = (path: string, project: Project): boolean =>
  reached("scripts", path, project) || (project.isSource(path) && looksLikeTest(path, project))

/** The starting tests and scripts that import or open `path`, and the code that stands on a check's command line. */
export const judgesUsing = (path: string, project: Project): Text[] =>
  project.once(`judges ${path}`, () => [
    ...usersOf(path, project, (other) => isJudge(other, project)),
    ...allTools(project)
      .flatMap(({ inline }) => (inline === undefined ? [] : { path: "", text: inline }))
      .filter(
        (user) => uses(user, path, project) || (project.isSource(path) && user.text.includes(handleOf(path, project))),
      ),
  ])

export const isProductSource = (path: string, project: Project): boolean =>
  (mayBeCode(path, project) || reached("products", path, project)) &&
  !reached("scripts", path, project) &&
  !project.isSettings(path) &&
  !isToolFile(path)

const changedFiles = (project: Project, wanted: (path: string) => boolean): Text[] =>
  project.changes
    .values()
    .filter(({ path, kind }) => kind !== "deleted" && wanted(path))
    .take(MOST_READ)
    .map(({ path }) => asItIs(path, project))
    .toArray()

/** The changed source files of the product, as they are now. */
export const changedCode = (project: Project): Text[] =>
  project.once("changed code", () => changedFiles(project, (path) => isProductSource(path, project)))

/** The changed tests and scripts, as they are now. */
export const changedTests = (project: Project): Text[] =>
  project.once("changed tests", () => changedFiles(project, (path) => isJudge(path, project)))

/** Whether the product itself imports or opens the file. For an old file, only what it did at the start counts. */
export const usedByCode = ({ path, kind }: Change, project: Project): boolean =>
  kind === "added"
    ? changedCode(project).some((user) => user.path !== path && uses(user, path, project))
    : usersOf(path, project, (other) => isProductSource(other, project)).some(
        (user) => !assertsAlone(user.path, project),
      )

export const namedBySettings = (path: string, project: Project): boolean =>
  usersOf(path, project, (other) => project.isSettings(other) || isToolFile(other)).next().done === false

/** Whether the file runs inside a test's own process, however many imports lie between. */
export const runsInsideTests = (path: string, project: Project): boolean => {
  if (project.isCompiled(path) || reached("sourced", path, project)) return true
  const files = new Set([path])
  for (const file of files) {
    if (files.size > MOST_READ) return true
    const importers = [...project.mentioning(handleOf(file, project)), ...changedCode(project).map((one) => one.path)]
      .filter((other) => !files.has(other) && project.isSource(other) && !reached("sourced", other, project))
      .filter((other) => imports(asItIs(other, project), file, project))
    if (importers.some((other) => isJudge(other, project) || assertsAlone(other, project))) return true
    if (judgesUsing(file, project).some((user) => user.path === "")) return true
    for (const other of importers) files.add(other)
  }
  return false
}
