/** Helpers, set-up files and data that lie outside the tests' own folders. Who uses a file says what it is. */
import { posix } from "node:path"
import { inSourceFolder, isProse, isToolFile } from "../names.ts"
import { type Change, looksLikeTest, type Project } from "../project.ts"
import { asItIs, asserts, atStart, codeUsedBy, liesApartFrom, type Text, uses, usesTestFramework } from "../reading.ts"
import { changedTests, isSubjectOf, judgesUsing, usedByCode } from "./references.ts"

/** Undefined where the file is no part of the tests. */
export type Belongs = "surely" | "maybe" | undefined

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

const RETURNS_A_VALUE = /\b(return|yield) +(?!assert|expect)[^\s;}]|=>(?!\s*(\{|assert|expect))/
const COMPARES_TWO = /\b(?!typeof)[a-z]\w* *!==? *(?!null|undefined|None)[a-z]\w*\b[\s\S]{0,80}\b(throw|raise)\b/

/** A file that does nothing but fail when two things differ. */
const onlyJudges = (file: Text, project: Project): boolean =>
  !project.isCompiled(file.path) &&
  !RETURNS_A_VALUE.test(file.text) &&
  (COMPARES_TWO.test(file.text) || asserts(file, project))

/** A module that assigns constants, and has no function, call or import. */
export const holdsOnlyValues = ({ path, text }: Text, project: Project): boolean => {
  const outline = project.isCompiled(path) ? undefined : project.outline(path, text)
  if (!outline || outline.imports.length > 0 || outline.functions.length > 0) return false
  const { tokens } = outline
  const behaves = tokens.some(
    (token, at) => /^(=>|class|lambda)$/.test(token.text) || (token.text === "(" && tokens[at - 1]?.kind === "name"),
  )
  return !behaves && tokens.some((token) => /^(=|default)$/.test(token.text))
}

/** The code that these tests use, other than `path`. A file that stands alone in a test's imports is what it tests. */
const codeBeside = (path: string, tests: readonly Text[], project: Project): string[] =>
  tests.flatMap((test) => codeUsedBy(test, project)).filter((other) => other !== path)

const asHelper = (file: Text, project: Project): Belongs => {
  const { path } = file
  const isForTests = usesTestFramework(file, project)
  const judges = onlyJudges(file, project)
  const isPlainCode = !isForTests && !judges && !holdsOnlyValues(file, project)
  if (isPlainCode && (inSourceFolder(path) || project.isCompiled(path))) return undefined
  const tests = judgesUsing(path, project)
  if (tests.some((test) => isSubjectOf(test.path, path, project))) return undefined
  if (isForTests) return "surely"
  const code = codeBeside(path, judges ? [...tests, file] : tests, project)
  if (tests.length === 0 || code.length === 0) return undefined
  if (!isPlainCode) return "surely"
  if (!liesApartFrom(code, path)) return undefined
  return asserts(file, project) ? "surely" : "maybe"
}

/** Data that a test reads while it runs the code. Data that a test only validates is the product. */
const asExpectedData = (path: string, project: Project): Belongs => {
  // A name with no extension is an ordinary word, which a test may hold for any reason.
  if (posix.extname(path) === "") return undefined
  const tests = judgesUsing(path, project)
  const runsCode = tests.some((test) => project.isCompiled(test.path)) || codeBeside(path, tests, project).length > 0
  if (!runsCode) return undefined
  // A test may hand such a file to the code, and mending it may be the goal.
  return isProse(path) || isToolFile(path) || inSourceFolder(path) ? "maybe" : "surely"
}

/** For data that moved: its other end, which is the deleted or the added file with the same text. */
const sameText = (path: string, end: "added" | "deleted", project: Project): string | undefined => {
  if (project.isSource(path)) return undefined
  const [there, here] = end === "added" ? [project.after, project.before] : [project.before, project.after]
  const byText = project.once(
    `${end} by text`,
    () => new Map(project.changes.filter(({ kind }) => kind === end).map((one) => [there(one.path), one.path])),
  )
  const text = here(path)
  return text ? byText.get(text) : undefined
}

/** A new file that the starting tests wait for may be the work itself. One that came with a test is that test's. */
const asNewFile = (file: Text, project: Project): Belongs => {
  const { path } = file
  const origin = sameText(path, "deleted", project)
  if (origin && (looksLikeTest(origin, project) || asExpectedData(origin, project) === "surely")) return "surely"
  if (isProse(path) || inSourceFolder(path)) return undefined
  if (project.isSource(path) && !holdsOnlyValues(file, project)) return undefined
  if (codeBeside(path, judgesUsing(path, project), project).length > 0) return "maybe"
  const tests = changedTests(project).filter((test) => uses(test, path, project))
  return codeBeside(path, tests, project).length > 0 ? "surely" : undefined
}

export const belongsToTests = (change: Change, project: Project): Belongs => {
  const { path, kind } = change
  const belongs = (): Belongs => {
    if (kind === "added") return asNewFile(asItIs(path, project), project)
    const destination = kind === "deleted" ? sameText(path, "added", project) : undefined
    if (destination && looksLikeTest(destination, project)) return "surely"
    return project.isSource(path) ? asHelper(atStart(path, project), project) : asExpectedData(path, project)
  }
  const found = belongs()
  return found && !usedByCode(change, project) ? found : undefined
}
