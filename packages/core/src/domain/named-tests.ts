/** The tests that an agent names beneath a condition: a title, with as much of its file and suite as tells it apart. */
import type { TestResult } from "../plugin/source.ts"
import { oneLine } from "./text.ts"

/** Runners, editors and models put any of these between a file, a suite and a title. */
const SEPARATOR = /\s*(?:[›»]|::|\s>\s|:\s)\s*/

const partsOf = (text: string): string[] =>
  oneLine(text)
    .normalize()
    .split(SEPARATOR)
    .map((part) => part.replace(/[`"'“”‘’]/g, "").trim())
    .filter(Boolean)

const endsWith = (whole: readonly string[], end: readonly string[]): boolean =>
  end.length > 0 && end.every((part, index) => whole[whole.length - end.length + index] === part)

/** A parametrised test, or one with subtests, can be named as a whole. */
const titlesOf = (name: string): string[][] =>
  [name, name.replace(/\[.*\]$/s, ""), name.replace(/^(\w+)\/.*/s, "$1")].map(partsOf)

export const isNamed = (test: TestResult, name: string): boolean => {
  const given = partsOf(name)
  const around = [test.file ?? "", ...partsOf(test.suite ?? ""), ...partsOf(test.name)].map((part) => part.normalize())
  // Where a runner names no file, a file in the name can tell nothing apart.
  const fits = (part: string): boolean =>
    (test.file === undefined && /\.\w+$/.test(part)) ||
    around.some((one) => new RegExp(`(^|[/. ])${RegExp.escape(part.replace(/^\.\//, ""))}($|[/. ])`).test(one))
  return titlesOf(test.name).some((title) => {
    // A runner may put modules in front of the title, and a name may leave them out.
    const own = /^\w+(::\w+)+$/.test(test.name) ? title.slice(-1) : title
    return endsWith(given, own) && given.slice(0, -own.length).every(fits)
  })
}
