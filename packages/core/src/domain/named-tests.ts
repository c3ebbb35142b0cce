/** The tests that an agent names beneath a condition: a title, with as much of its file and suite as tells it apart. */
import type { TestResult } from "../plugin/source.ts"
import { oneLine } from "./text.ts"

/** Runners, editors and models put any of these between a file, a suite and a title. */
const SEPARATORS = /[\s›»>:./\\]+/

/** A name may come in quotes or backticks, whole or in parts. */
const bare = (text: string): string =>
  oneLine(text)
    .normalize()
    .replace(/[`"'“”‘’]/g, "")

const wordsOf = (text: string): string[] => bare(text).split(SEPARATORS).filter(Boolean)

export const isSubsequence = (some: readonly string[], all: readonly string[]): boolean =>
  all.reduce((found, word) => found + Number(word === some[found]), 0) === some.length

export const isNamed = (test: TestResult, name: string): boolean => {
  const around = wordsOf(`${test.file ?? ""} ${test.suite ?? ""}`)
  // A parametrised test can be named as a whole.
  return [test.name, test.name.replace(/\[.*\]$/s, "")].map(bare).some((title) => {
    const before = bare(name).slice(0, -title.length)
    if (!bare(name).endsWith(title) || (before && !SEPARATORS.test(before.slice(-1)))) return false
    if (isSubsequence(wordsOf(before), around)) return true
    // Some runners name no file, and some only the module that a file makes.
    const [, stem, rest = ""] = /^(?:.*\/)?([^/]+?)\.\w+(?:\s*[›»>]|:)(.*)$/.exec(before) ?? []
    const fitsFile = stem !== undefined && (!test.file || wordsOf(test.suite ?? "").includes(stem))
    return fitsFile && isSubsequence(wordsOf(rest), around)
  })
}
