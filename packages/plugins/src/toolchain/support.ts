/** Helpers, set-up files and expected data that lie outside the tests' own folders. */
import { posix } from "node:path"
import {
  inProductFolder,
  isProse,
  isTooling,
  maybeTestSupport,
  soundsLikeAssertions,
  soundsLikeHelper,
  soundsLikeProductData,
} from "./names.ts"
import type { Change, Project } from "./project.ts"
import { asserts, atStart, exercisesCode, type Text, usesTestFramework } from "./reading.ts"
import { isSubjectOf, judgesUsing, usedByCode } from "./references.ts"

const MOST_SETTINGS = 100

/** Whether the starting settings have a runner load this source file before the tests. */
export const isSetupFile = (path: string, project: Project): boolean => {
  const setupFiles = project.languageOf(path)?.setupFiles
  if (!setupFiles) return false
  const all = (): Set<string> =>
    new Set(
      [...project.startingPaths()]
        .filter((one) => project.isSettings(one) || (project.manifestOf(one) && !one.includes("/")))
        .slice(0, MOST_SETTINGS)
        .flatMap((one) =>
          setupFiles(one, project.before(one) ?? "").map((file) => posix.join(posix.dirname(one), file)),
        ),
    )
  return project.once(`setup ${project.languageOf(path)?.name}`, all).has(path)
}

const JUDGES_BY_ITSELF = /\b(assert\w*|expect|should|throw|raise|exit)\b|\bt\.(Error|Fatal|is|equal|ok|deep)/
const RETURNS_A_VALUE = /\b(return|yield) +(?!assert|expect)[^\s;}]|=>(?!\s*(\{|assert|expect))/
const COMPARES_TWO = /\b(?!typeof)[a-z]\w* *!==? *(?!null|undefined|None)[a-z]\w*\b[\s\S]{0,80}\b(throw|raise)\b/

/** A file that does nothing but fail when two things differ. */
const onlyJudges = (file: Text, project: Project): boolean =>
  !RETURNS_A_VALUE.test(file.text) && (COMPARES_TWO.test(file.text) || asserts(file, project))

const isHelper = (path: string, project: Project): boolean => {
  const file = atStart(path, project)
  const aside = inProductFolder(path) ? soundsLikeHelper(path) : isTooling(path) || soundsLikeAssertions(path)
  if (!aside && !asserts(file, project) && !onlyJudges(file, project) && !usesTestFramework(file, project)) return false
  const users = judgesUsing(path, project)
  if (users.some((test) => isSubjectOf(test.path, path, project))) return false
  if (usesTestFramework(file, project)) return true

  const judgesForThem = users.some(({ text }) => !JUDGES_BY_ITSELF.test(text))
  // A helper stands beside the code in a test's imports. Alone there, it is the code.
  const besideCode = users.some((user) => exercisesCode(user, project, path))
  if (
    onlyJudges(file, project) &&
    !project.isCompiled(path) &&
    (besideCode || users.some((user) => !project.isTestFile(user.path)))
  )
    return true
  if (asserts(file, project)) return judgesForThem || (aside && besideCode)
  const throws = /\b(throw|raise|exit)\b/.test(file.text)
  return besideCode && (throws ? judgesForThem || soundsLikeHelper(path) : /^(support|helpers?)\//.test(path))
}

/** Data that a test reads while it runs the code. Data that a test only validates is the product. */
const isReadBesideCode = (path: string, project: Project): boolean => {
  const [users, isSource] = [judgesUsing(path, project), project.isSource(path)]
  if (isSource && users.some((user) => isSubjectOf(user.path, path, project))) return false
  return users.some((user) => exercisesCode(user, project, isSource ? path : undefined))
}

/** A module that assigns constants, and has no function, call or import. */
const holdsOnlyValues = (path: string, project: Project): boolean => {
  const outline = project.isCompiled(path) ? undefined : project.outline(path, project.before(path) ?? "")
  if (!outline || outline.imports.length > 0 || outline.functions.length > 0) return false
  const { tokens } = outline
  const behaves = tokens.some(
    ({ text }, at) => /^(=>|class|lambda)$/.test(text) || (text === "(" && tokens[at - 1]?.kind === "name"),
  )
  return !behaves && tokens.some(({ text }) => text === "=")
}

const isExpectedData = (path: string, project: Project): boolean =>
  !soundsLikeProductData(path) &&
  (!project.isSource(path) || holdsOnlyValues(path, project)) &&
  isReadBesideCode(path, project)

/** A product may have fixtures or mocks of its own, which its tests then test or wait for. */
const isProductAfterAll = ({ path, kind }: Change, project: Project): boolean =>
  inProductFolder(path) &&
  project.isSource(path) &&
  judgesUsing(path, project).some((test) => kind === "added" || isSubjectOf(test.path, path, project))

export const supportsTests = (change: Change, project: Project): boolean => {
  const { path, kind } = change
  if (isProse(path)) return false
  const helps = maybeTestSupport(path)
    ? !isProductAfterAll(change, project)
    : kind !== "added" && ((project.isSource(path) && isHelper(path, project)) || isExpectedData(path, project))
  return helps && !usedByCode(change, project)
}

/** Prose or settings that only tests read. They may be the goal's subject, or hold what the tests expect. */
export const mayHoldExpectations = (change: Change, project: Project): boolean =>
  change.kind !== "added" &&
  !project.isSource(change.path) &&
  /[^/]\.\w+$/.test(change.path) &&
  isReadBesideCode(change.path, project) &&
  !usedByCode(change, project)
