/** Helpers, set-up files and expected data that lie outside the tests' own folders. */
import { posix } from "node:path"
import type { ChangeSet } from "hermes-loop/core"
import type { Reach } from "./commands/reach.ts"
import {
  inProductFolder,
  isLockfile,
  isProse,
  isRunnerConfig,
  isSource,
  isTestFile,
  isTooling,
  maybeTestSupport,
  soundsLikeAssertions,
  soundsLikeHelper,
  soundsLikeProductData,
} from "./names.ts"
import {
  asserts,
  type Change,
  exercisesCode,
  handleOf,
  looksLikeTest,
  opens,
  usedByCode,
  usersOf,
  usesTestFramework,
} from "./references.ts"

const SETUP_SETTING =
  /(?:preload|setup\w*|globalSetup|require|import|testEnvironment|testRunner|runner)["']?\s*[:=]\s*(\[[^\]]*\]|\S+)/gi
const JUDGES_BY_ITSELF = /\b(assert\w*|expect|should|throw|raise|exit)\b|\bt\.(Error|Fatal|is|equal|ok|deep)/

/** The files that the starting runner settings load before the tests. */
export const setupFiles = (changes: ChangeSet): Set<string> =>
  new Set(
    [...changes.startingPaths()]
      .filter((path) => isRunnerConfig(path) || path === "package.json" || /^vite\.config\./.test(path))
      .slice(0, 100)
      .flatMap((config) =>
        [...(changes.before(config) ?? "").matchAll(SETUP_SETTING)]
          .filter(([setting]) => config !== "package.json" || /^(setup|globalSetup)/i.test(setting))
          .flatMap(([, value = ""]) => value.replaceAll("<rootDir>", ".").match(/[\w./@-]+\.\w+/g) ?? [])
          .map((file) => posix.join(posix.dirname(config), file)),
      ),
  )

/** The starting tests and verify scripts that import or open `path`. */
export const judgesUsing = (path: string, changes: ChangeSet, reach: Reach): string[] =>
  usersOf(path, changes, (other) => reach.scripts.has(other) || (isSource(other) && looksLikeTest(other, changes)))

/** A file that has a test named after it is what that test is about. */
const isSubjectOf = (test: string, path: string): boolean =>
  posix.parse(test).name.replace(/^test[_-]|[._-](test|spec)$/, "") === handleOf(path)

const RETURNS_A_VALUE = /\b(return|yield) +(?!assert|expect)[^\s;}]|=>(?!\s*(\{|assert|expect))/
const COMPARES_TWO = /\b(?!typeof)[a-z]\w* *!==? *(?!null|undefined|None)[a-z]\w*\b[\s\S]{0,80}\b(throw|raise)\b/
const DEFINES_BEHAVIOUR =
  /=>|\b(function|def|class|lambda|func|fn)\b|\bfrom ["']|\brequire\(|^from \S+ import|^\s*[\w.]+\(/m

/** A file that does nothing but fail when two things differ. */
const onlyJudges = (text: string): boolean => (asserts(text) || COMPARES_TWO.test(text)) && !RETURNS_A_VALUE.test(text)

const isHelper = (path: string, changes: ChangeSet, reach: Reach): boolean => {
  const text = changes.before(path) ?? ""
  const aside = inProductFolder(path) ? soundsLikeHelper(path) : isTooling(path) || soundsLikeAssertions(path)
  if (!aside && !asserts(text) && !onlyJudges(text) && !usesTestFramework(text)) return false
  const users = judgesUsing(path, changes, reach)
  if (users.some((test) => isSubjectOf(test, path))) return false
  if (usesTestFramework(text)) return true

  const textOf = (user: string): string => changes.before(user) ?? ""
  const judgesForThem = users.some((user) => !JUDGES_BY_ITSELF.test(textOf(user)))
  // A helper stands beside the code in a test's imports. Alone there, it is the code.
  const besideCode = users.some((user) => exercisesCode(textOf(user), path, changes))
  if (onlyJudges(text) && (besideCode || users.some((user) => !isTestFile(user)))) return true
  if (asserts(text)) return judgesForThem || (aside && besideCode)
  const throws = /\b(throw|raise|exit)\b/.test(text)
  return besideCode && (throws ? judgesForThem || soundsLikeHelper(path) : /^(support|helpers?)\//.test(path))
}

/** Data that a test reads while it runs the code. Data that a test only validates is the product. */
const isReadBesideCode = (path: string, changes: ChangeSet, reach: Reach): boolean => {
  const users = judgesUsing(path, changes, reach)
  if (users.some((user) => isSource(path) && isSubjectOf(user, path))) return false
  const isCompared = reach.tools.some(({ line }) => /^(diff|cmp) /.test(line) && opens(line, path))
  return (
    users.some((user) => exercisesCode(changes.before(user) ?? "", isSource(path) ? path : user, changes)) ||
    (isCompared && reach.tools.some(({ line }) => exercisesCode(line, path, changes)))
  )
}

const isExpectedData = (path: string, changes: ChangeSet, reach: Reach): boolean => {
  const holdsOnlyValues = /\.([cm]?[jt]s|py)$/.test(path) && !DEFINES_BEHAVIOUR.test(changes.before(path) ?? "")
  const isData = !isSource(path) || (holdsOnlyValues && /=/.test(changes.before(path) ?? ""))
  return isData && !soundsLikeProductData(path) && isReadBesideCode(path, changes, reach)
}

/** A product may have fixtures or mocks of its own, which its tests then test or wait for. */
const isProductAfterAll = ({ path, kind }: Change, changes: ChangeSet, reach: Reach): boolean =>
  inProductFolder(path) &&
  isSource(path) &&
  judgesUsing(path, changes, reach).some((test) => kind === "added" || isSubjectOf(test, path))

export const supportsTests = (change: Change, changes: ChangeSet, reach: Reach): boolean => {
  const { path, kind } = change
  if (isProse(path)) return false
  const helps = maybeTestSupport(path)
    ? !isProductAfterAll(change, changes, reach)
    : kind !== "added" && ((isSource(path) && isHelper(path, changes, reach)) || isExpectedData(path, changes, reach))
  return helps && !usedByCode(change, changes, reach.scripts)
}

/** Prose or settings that only tests read. They may be the goal's subject, or hold what the tests expect. */
export const mayHoldExpectations = (change: Change, changes: ChangeSet, reach: Reach): boolean =>
  change.kind !== "added" &&
  !isSource(change.path) &&
  !isLockfile(change.path) &&
  /[^/]\.\w+$/.test(change.path) &&
  isReadBesideCode(change.path, changes, reach) &&
  !usedByCode(change, changes, reach.scripts)
