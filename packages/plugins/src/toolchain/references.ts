/** Who imports or opens a file, going by the text. It tells a helper of the tests from a part of the product. */
import { posix } from "node:path"
import type { ChangeSet } from "hermes-loop/core"
import { isSource, isTestFile, isTestSupport, maybeTestSupport } from "./names.ts"

export type Change = ChangeSet["changes"][number]

/** Each file that is read costs a call to git. */
export const MOST_READ = 500

const TEST_FRAMEWORK =
  /(from|import|require\()\s*["'](node:test|bun:test|vitest|@jest\/globals|mocha|ava|tape)["']|^\s*(import )?"testing"$|^\s*(import|from) (pytest|unittest)\b/m
const ASSERTION =
  /(from|require\()\s*["'](node:)?(assert(\/strict)?|chai|expect)["']|^\s*assert[ (]|\bAssertionError\b|\bexpect\(.*\)\.(to|not)/m

export const usesTestFramework = (text: string): boolean => TEST_FRAMEWORK.test(text)

export const asserts = (text: string): boolean => ASSERTION.test(text)

export const looksLikeTest = (path: string, changes: ChangeSet): boolean =>
  isTestFile(path) || isTestSupport(path) || changes.testFiles.has(path)

const isCode = (path: string, changes: ChangeSet): boolean =>
  isSource(path) &&
  !maybeTestSupport(path) &&
  (path.endsWith(".rs") ? !isTestSupport(path) : !looksLikeTest(path, changes))

/** The starting files that hold tests. */
export const testSources = (changes: ChangeSet): string[] => [
  ...[...changes.startingPaths()].filter(
    (path) => isSource(path) && looksLikeTest(path, changes) && !path.endsWith("__init__.py"),
  ),
  ...(changes.startingPaths().has("Cargo.toml") ? changes.mentioning("#[test]") : []).filter(isSource),
]

/** The word by which other files would import or open `path`. */
export const handleOf = (path: string): string => {
  const { name, dir, base } = posix.parse(path)
  if (!isSource(path)) return base
  return dir !== "" && (/^(index|mod|__init__)$/.test(name) || path.endsWith(".go")) ? posix.basename(dir) : name
}

const withoutComments = (text: string): string => text.replace(/^\s*(\/\/|\/?\*|#(?!\[|include)).*/gm, "")

const refersTo = (text: string, path: string): boolean => {
  const handle = RegExp.escape(handleOf(path))
  const byPath = `(?<![\\w-])${RegExp.escape(posix.basename(path))}\\b`
  const byModule = /\.(py|rs|java|kt|cs|php)$/.test(path)
    ? `^\\s*(from|import|(pub )?(use|mod)|using) .*\\b${handle}\\b|-m [\\w.]*\\b${handle}\\b`
    : `/${handle}(/index)?(\\.\\w+)?["'\`]`
  return new RegExp(isSource(path) ? `${byPath}|${byModule}` : byPath, "m").test(withoutComments(text))
}

/** Data is also read by its folder, as in `readdir("cases")` or `cases/*.json`. */
const folderOf = (path: string): string | undefined =>
  isSource(path) ? undefined : /([^/]+)\/[^/]+$/.exec(path)?.[1]?.replace(/^(src|lib|app)$/, "") || undefined

export const opens = (text: string, path: string): boolean => {
  const folder = folderOf(path)
  if (refersTo(text, path)) return true
  const byFolder = `["'\`/ ]${RegExp.escape(folder ?? "")}(/?["'\`]|/[*$\\{%])`
  return folder !== undefined && new RegExp(byFolder).test(withoutComments(text))
}

/** The starting files that import or open `path`, among those that are `wanted`. */
export const usersOf = (path: string, changes: ChangeSet, wanted: (other: string) => boolean): string[] =>
  [...new Set([handleOf(path), folderOf(path)].flatMap((word) => (word ? changes.mentioning(word) : [])))]
    .filter((other) => other !== path && wanted(other))
    .slice(0, MOST_READ)
    .filter((other) => opens(changes.before(other) ?? "", path))

/** Whether the product itself imports or opens the file. `judges` are scripts that are no part of the product. */
export const usedByCode = ({ path, kind }: Change, changes: ChangeSet, judges: ReadonlySet<string>): boolean => {
  const isProduct = (other: string): boolean => isCode(other, changes) && !judges.has(other)
  if (kind !== "added") return usersOf(path, changes, isProduct).length > 0
  return changes.changes
    .slice(0, MOST_READ)
    .some((other) => other.path !== path && isProduct(other.path) && opens(changes.after(other.path) ?? "", path))
}

/** Whether `text`, which is that of `own`, imports or runs some other source file of the project. */
export const exercisesCode = (text: string, own: string, changes: ChangeSet): boolean => {
  if (/_test\.go$|\.rs$/.test(own)) return true
  const words = new Set(text.match(/[\w-]+/g))
  return [...changes.startingPaths()].some(
    (path) => path !== own && words.has(handleOf(path)) && isCode(path, changes) && refersTo(text, path),
  )
}
