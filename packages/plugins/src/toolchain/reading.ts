/** What a source file's text says: whom it imports, which files it names, and whether it asserts. */
import { posix } from "node:path"
import type { Import } from "@hermes-loop/core/plugin/syntax.ts"
import { inSourceFolder } from "./names.ts"
import { looksLikeTest, type Project } from "./project.ts"

/** A text, with the path that tells its language. */
export interface Text {
  readonly path: string
  readonly text: string
}

export const atStart = (path: string, project: Project): Text => ({ path, text: project.before(path) ?? "" })
export const asItIs = (path: string, project: Project): Text => ({ path, text: project.after(path) ?? "" })

const withoutComments = (text: string): string => text.replace(/^\s*(\/\/|\/?\*|--\s|#(?!\[|include)).*/gm, "")

/** The word by which other files would import or open `path`. */
export const handleOf = (path: string, { isSource }: Project): string => {
  const { name, dir, base } = posix.parse(path)
  if (!isSource(path)) return base
  return dir !== "" && /^(index|mod|init|__init__|__main__)$/.test(name) ? posix.basename(dir) : name
}

const IMPORT_LINE =
  /^\s*(?:\w+ [\w, ]+= *)?(?:#\s*include|import|from|use|using|require\w*|include\w*|load|source|\.)[ ("'<]+([\w./@:\\$-]+)/gm

/** From the syntax tree, or for a language that has none here, from the lines that look like imports. */
export const importsOf = ({ path, text }: Text, project: Project): readonly Pick<Import, "from" | "names">[] =>
  project.outline(path, text)?.imports ?? [...text.matchAll(IMPORT_LINE)].map(([, from = ""]) => ({ from, names: [] }))

export const imports = (user: Text, path: string, project: Project): boolean => {
  const handle = handleOf(path, project)
  const bare = (file: string): string => file.replace(/(?<=[^./])\.\w+$/, "").replace(/\/$|(^|\/)index$/, "") || "."
  if (project.languageOf(user.path) !== project.languageOf(path)) return false
  return importsOf(user, project).some(({ from, names }) => {
    if (
      /^\.\.?(\/|$)/.test(from) &&
      !/\.\w+$/.test(from) &&
      bare(posix.join(posix.dirname(user.path), from)) === bare(path)
    )
      return true
    const segments = from.split(/[/.:\\]+/).filter(Boolean)
    // A package is imported by its folder, and a module may be named as one of its members.
    const ofItsFolder = segments.length === 0 || segments.at(-1) === posix.basename(posix.dirname(path))
    return segments.includes(handle) || (ofItsFolder && (names.includes(handle) || project.isCompiled(path)))
  })
}

/** Whether the text spells the file's name, as it would to open it or to start it. */
const names = ({ text }: Text, path: string, project: Project): boolean => {
  const asModule = project.isSource(path) ? `|-m\\W+[\\w.]*\\b${RegExp.escape(handleOf(path, project))}\\b` : ""
  return new RegExp(`(?<![\\w-])${RegExp.escape(posix.basename(path))}\\b${asModule}`).test(withoutComments(text))
}

const foldersAbove = (path: string): string[] =>
  path
    .split("/")
    .slice(0, -1)
    .map((_, depth, all) => all.slice(0, depth + 1).join("/"))

/** Data is also found by the name of its folder, as in `cases/*.json`, or of one above that holds nothing but data. */
export const foldersOf = (path: string, project: Project): string[] => {
  if (project.isSource(path)) return []
  const withSource = project.once(
    "folders with source",
    () => new Set([...project.startingPaths()].filter(project.isSource).flatMap(foldersAbove)),
  )
  return foldersAbove(path)
    .filter((folder) => folder === posix.dirname(path) || !withSource.has(folder))
    .map((folder) => posix.basename(folder))
    .filter((name) => !inSourceFolder(`${name}/`))
}

export const namesFolder = ({ text }: Text, folder: string): boolean =>
  text.includes(folder) &&
  new RegExp(`["'\`/ ]${RegExp.escape(folder)}(/?["'\`]|[/.][*$\\{%])`).test(withoutComments(text))

/** Whether `user` imports, opens or starts the file. */
export const uses = (user: Text, path: string, project: Project): boolean => {
  if (foldersOf(path, project).some((folder) => namesFolder(user, folder))) return true
  if (!user.text.includes(handleOf(path, project))) return false
  return names(user, path, project) || (project.isSource(path) && imports(user, path, project))
}

const importsAny = (file: Text, kind: "frameworks" | "assertions", project: Project): boolean => {
  const modules = project.languageOf(file.path)?.testModules?.[kind]
  return modules !== undefined && importsOf(file, project).some(({ from }) => from.search(modules) >= 0)
}

export const usesTestFramework = (file: Text, project: Project): boolean => importsAny(file, "frameworks", project)

export const asserts = (file: Text, project: Project): boolean =>
  /^\s*assert[ (]|\bAssertionError\b|\bexpect\(.*\)\.(to|not)/m.test(file.text) ||
  (/assert|expect|chai/.test(file.text) && importsAny(file, "assertions", project))

export const canFail = ({ text }: Text): boolean => /exit\w*\W+[1-9]|\b(throw|raise)\b|exit\(.*(\?|\bif\b)/i.test(text)

/** It compares something with a value that is written out, other than a count of arguments. */
const expects = ({ text }: Text): boolean =>
  /^(?!.*(arg[sv]|__name__|typeof|\$[#1])).*(([!=~]==?|\s(=|-eq|-ne))\s*["'\d]|\b(expected|want)\b|\b(diff|cmp|grep) )/m.test(
    text,
  )

export const isShellScript = ({ path, text }: Text): boolean =>
  /\.(ba|z)?sh$/.test(path) || /^#!.*\b(ba|z|da)?sh\b/.test(text)

/** It has expectations of its own, and fails where they are not met. */
export const judgesByItself = (file: Text, project: Project): boolean =>
  asserts(file, project) || (expects(file) && (isShellScript(file) || canFail(file)))

export const mayBeCode = (path: string, project: Project): boolean =>
  project.isSource(path) && !looksLikeTest(path, project)

/** The starting source files, other than tests, that the text imports or starts. */
export const codeUsedBy = (file: Text, project: Project): string[] =>
  project.once(`code used by ${file.path} ${Bun.hash(file.text)}`, () => {
    const byHandle = project.once("code by handle", () =>
      Map.groupBy(
        [...project.startingPaths()].filter((path) => mayBeCode(path, project)),
        (path) => handleOf(path, project),
      ),
    )
    return [...new Set(file.text.match(/[\w-]+/g))]
      .flatMap((word) => byHandle.get(word) ?? [])
      .filter((path) => path !== file.path && uses(file, path, project))
  })

const topFolderOf = (path: string): string => (path.includes("/") ? (path.split("/")[0] ?? "") : "")

/** Whether none of the code shares a top-level folder with `path`. */
export const liesApartFrom = (code: readonly string[], path: string): boolean =>
  code.every((other) => topFolderOf(other) !== topFolderOf(path))

/** The words of the text that are the path of a starting test or of its folder, or a glob for one. */
export const testsNamedIn = ({ path, text }: Text, project: Project): string[] => {
  const tests = project.once("test files", () =>
    [...project.startingPaths()].filter((one) => project.isSource(one) && looksLikeTest(one, project)),
  )
  const spellings = project.once(
    "spellings of tests",
    () => new Set(tests.flatMap((test) => spellingsOf(test, project))),
  )
  const asserting = (one: string): boolean =>
    project.startingPaths().has(one) &&
    !inSourceFolder(one) &&
    project.isSource(one) &&
    asserts(atStart(one, project), project)
  const matchesATest = (glob: string): boolean => {
    const pattern = new Bun.Glob(`**/${glob}`)
    return tests.some((test) => pattern.match(test))
  }
  return [...new Set(withoutComments(text).match(/[\p{L}\d_./*-]+/gu))]
    .map((word) => word.replace(/^(\.*\/)+/, ""))
    .filter((word) => word !== path)
    .filter((word) => spellings.has(word) || asserting(word) || (/\*.*\w\.\w|\w\/\*/.test(word) && matchesATest(word)))
}

export const namesTests = (file: Text, project: Project): boolean => testsNamedIn(file, project).length > 0

/** `test/a.test.js` is also `a.test.js` and `test/`, and `tests/test_a.py` is `tests.test_a`. */
const spellingsOf = (test: string, project: Project): string[] => {
  const { dir, base, name } = posix.parse(test)
  const inFolder = dir === "" || inSourceFolder(test) ? [] : [`${dir}/`, `${dir}/${name}`.replaceAll("/", ".")]
  return project.isTestFile(base) ? [test, base, ...inFolder] : [test, ...inFolder]
}

/** The part of a manifest that describes the product names the file, as its entry point or the like. */
export const isNamedByManifest = (path: string, project: Project): boolean =>
  project.mentioning(posix.basename(path)).some((file) => {
    const manifest = project.manifestOf(file)
    if (!manifest) return false
    const tasks = { checking: new Set<string>(), building: new Set<string>() }
    const whole = project.before(file) ?? ""
    const text = [manifest.settings, manifest.unknown].reduce((rest, splice) => splice?.("", rest, tasks) ?? "", whole)
    return uses({ path: file, text: manifest.withScripts?.(text, () => "") ?? text }, path, project)
  })
