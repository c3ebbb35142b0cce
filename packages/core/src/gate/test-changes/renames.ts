/** Names that were changed in the code, and in the tests with it. */
import { hunksBetween } from "../../domain/patch.ts"
import type { Syntax } from "../../plugin/syntax.ts"
import type { CodeFile } from "../observe/change.ts"
import { isName, wordsIn } from "./expectations.ts"
import type { TestFile } from "./files.ts"

/** From the old name to the new. */
export type Renames = ReadonlyMap<string, string>

export const renamed = (text: string, renames: Renames): string =>
  renames.size === 0 ? text : text.replace(/[\p{L}\p{N}_$]+/gu, (word) => renames.get(word) ?? word)

/** Each word that took the very place of another. */
const substitutionsIn = ({ before, after }: TestFile): [string, string][] => {
  if (!before.text || !after.text) return []
  const [was = "", is = ""] = [before, after].map(({ text }) => `${wordsIn(text).join("\n")}\n`)
  return hunksBetween(was, is, 0).flatMap(({ lines, oldLines, newLines }) => {
    const words = oldLines === newLines ? lines.map((line) => line.slice(1)) : []
    return words.slice(0, oldLines).map((word, index): [string, string] => [word, words[oldLines + index] ?? ""])
  })
}

const MOST_TRIED = 50

/** A substitution in the tests is a rename if some file of code lost the one name and gained the other, or a file moved so. */
export const renamesIn = (outline: Syntax, tests: readonly TestFile[], code: readonly CodeFile[]): Renames => {
  const substitutions = new Map(tests.flatMap(substitutionsIn).filter((pair) => pair.every(isName)))
  if (substitutions.size === 0) return substitutions
  const inPaths = (isMeant: (file: CodeFile) => boolean): Set<string> =>
    new Set(code.filter(isMeant).flatMap(({ path }) => wordsIn(path)))
  const deleted = inPaths(({ after }) => after === "")
  const added = inPaths(({ before }) => before === "")

  const isRename = ([from, to]: readonly [string, string]): boolean =>
    (deleted.has(from) && !added.has(from) && added.has(to)) ||
    code.some(({ path, before, after }) => {
      if (!before.includes(from) || !after.includes(to)) return false
      const has = (text: string, name: string): boolean | undefined =>
        outline(path, text)?.tokens.some((token) => token.kind === "name" && token.text === name)
      return has(before, from) && !has(before, to) && has(after, to) && !has(after, from)
    })
  return new Map([...substitutions].slice(0, MOST_TRIED).filter(isRename))
}
