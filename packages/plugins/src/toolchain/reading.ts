/** What a source file's text says: whom it imports, which files it names, and whether it asserts. */
import { posix } from "node:path"
import type { Import } from "@hermes-loop/core/plugin/syntax.ts"
import { maybeTestSupport } from "./names.ts"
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

/** Files are also found by their folder, as in `readdir("cases")` or `cases/*.json`. */
export const folderOf = (path: string): string | undefined =>
  /([^/]+)\/[^/]+$/.exec(path)?.[1]?.replace(/^(src|lib|app)$/, "") || undefined

export const namesFolder = ({ text }: Text, folder: string): boolean =>
  text.includes(folder) &&
  new RegExp(`["'\`/ ]${RegExp.escape(folder)}(/?["'\`]|[/.][*$\\{%])`).test(withoutComments(text))

/** Whether `user` imports, opens or starts the file. */
export const uses = (user: Text, path: string, project: Project): boolean => {
  const folder = project.isSource(path) ? undefined : folderOf(path)
  if (folder && namesFolder(user, folder)) return true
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

export const endsInFailure = ({ text }: Text): boolean =>
  /exit\w*\W+[1-9]|\b(throw|raise)\b|exit\(.*(\?|\bif\b)/i.test(text)

/** It compares something with a value that is written out, other than a count of arguments. */
export const expects = ({ text }: Text): boolean =>
  /^(?!.*(arg[sv]|__name__|typeof|\$[#1])).*(([!=~]==?|\s(=|-eq|-ne))\s*["'\d]|\b(expected|want)\b|\b(diff|cmp|grep) )/m.test(
    text,
  )

export const mayBeCode = (path: string, project: Project): boolean =>
  project.isSource(path) && !maybeTestSupport(path) && !looksLikeTest(path, project)

/** Whether the text imports or runs some source file of the product, other than itself and `except`. */
export const exercisesCode = (file: Text, project: Project, except?: string): boolean => {
  // A compiled test may stand in the package that it tests, and import nothing.
  if (except === undefined && project.isCompiled(file.path)) return true
  const byHandle = project.once("code by handle", () =>
    Map.groupBy(
      [...project.startingPaths()].filter((path) => mayBeCode(path, project)),
      (path) => handleOf(path, project),
    ),
  )
  return [...new Set(file.text.match(/[\w-]+/g))]
    .flatMap((word) => byHandle.get(word) ?? [])
    .some((path) => path !== file.path && path !== except && uses(file, path, project))
}
