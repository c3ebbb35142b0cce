/** Helpers, set-up files and expected data that lie outside the tests' own folders. */
import { posix } from "node:path"
import type { ChangeSet } from "hermes-loop/core"
import type { Reach } from "./commands/reach.ts"
import {
  isProse,
  isRunnerConfig,
  isSource,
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

const isHelper = (path: string, changes: ChangeSet, reach: Reach): boolean => {
  const text = changes.before(path) ?? ""
  const aside = isTooling(path) || soundsLikeAssertions(path)
  if (!aside && !asserts(text) && !usesTestFramework(text)) return false
  const users = judgesUsing(path, changes, reach)
  if (users.some((test) => isSubjectOf(test, path))) return false
  if (usesTestFramework(text)) return true
  if (users.length === 0) return false

  const texts = users.map((user) => changes.before(user) ?? "")
  const judgesForThem = texts.some((one) => !JUDGES_BY_ITSELF.test(one))
  // A helper stands beside the code in a test's imports. Alone there, it is the code.
  const besideCode = texts.some((one) => exercisesCode(one, path, changes))
  if (asserts(text)) return judgesForThem || (aside && besideCode)
  const throws = /\b(throw|raise)\b|\bexit\b/.test(text)
  return besideCode && (throws ? judgesForThem || soundsLikeHelper(path) : /^(support|helpers?)\//.test(path))
}

/** Data that a test holds the code's results against. Data that a test only validates is the product. */
const isExpectedData = (path: string, changes: ChangeSet, reach: Reach): boolean =>
  !soundsLikeProductData(path) &&
  (judgesUsing(path, changes, reach).some((user) => exercisesCode(changes.before(user) ?? "", user, changes)) ||
    (reach.tools.some(({ line }) => /^(diff|cmp) /.test(line) && opens(line, path)) &&
      reach.tools.some(({ line }) => exercisesCode(line, path, changes))))

export const supportsTests = (change: Change, changes: ChangeSet, reach: Reach): boolean => {
  const { path, kind } = change
  if (isProse(path)) return false
  const helps =
    maybeTestSupport(path) || (kind !== "added" && (isSource(path) ? isHelper : isExpectedData)(path, changes, reach))
  return helps && !usedByCode(change, changes, reach.scripts)
}
