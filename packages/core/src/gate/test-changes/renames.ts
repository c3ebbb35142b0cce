/** Names that were changed in the code, and in the tests with it. */
import { hunksBetween } from "../../domain/patch.ts"
import type { Syntax } from "../../plugin/syntax.ts"
import type { CodeFile } from "../observe/change.ts"
import type { TestFile } from "./files.ts"
import { isName, wordsIn } from "./tokens.ts"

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

/** A substitution in the tests is a rename if a file of code, moved or not, lost the one name and gained the other, or its path did. */
export const renamesIn = (outline: Syntax, tests: readonly TestFile[], code: readonly CodeFile[]): Renames => {
  const substitutions = new Map(tests.flatMap(substitutionsIn).filter((pair) => pair.every(isName)))
  if (substitutions.size === 0) return substitutions
  const inPaths = (isMeant: (file: CodeFile) => boolean): Set<string> =>
    new Set(code.filter(isMeant).flatMap(({ path }) => wordsIn(path)))
  const deleted = inPaths(({ after }) => after === "")
  const added = inPaths(({ before }) => before === "")

  const holding = (side: "before" | "after", name: string): CodeFile[] =>
    code.filter(
      (file) =>
        file[side].includes(name) &&
        outline(file.path, file[side])?.tokens.some((token) => token.kind === "name" && token.text === name),
    )
  const isRename = ([from, to]: readonly [string, string]): boolean => {
    if (deleted.has(from) && !added.has(from) && added.has(to)) return true
    const lost = new Set(holding("before", from)).difference(new Set(holding("after", from)))
    const gained = new Set(holding("after", to)).difference(new Set(holding("before", to)))
    const hasMoved = [...lost].some(({ after }) => after === "") && [...gained].some(({ before }) => before === "")
    return hasMoved || !lost.isDisjointFrom(gained)
  }
  return new Map([...substitutions].slice(0, MOST_TRIED).filter(isRename))
}
