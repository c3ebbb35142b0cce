/**
 * A test that was retitled and one that was swapped for another look alike to a runner: one name goes, one comes.
 * They differ in whether the old body is still there. Only words are compared, so reformatting does not matter.
 */

const words = (text: string): string => ` ${(text.match(/[\p{L}\p{N}_]+/gu) ?? []).join(" ")} `

const depth = (line: string): number => line.length - line.trimStart().length

/** The lines of the test titled `title`, by indentation. Undefined if the title is built at run time. */
export const bodyOf = (source: string, title: string): string[] | undefined => {
  const lines = source.split(/\r?\n/)
  const name = RegExp.escape(title)
  const declaration = new RegExp(`(["'\`])${name}\\1|\\b(?:def|fn|func|fun|void|function)\\s+${name}\\b`)
  const at = lines.findIndex((line) => declaration.test(line))
  const line = lines[at]
  if (line === undefined) return undefined
  const opening = /^\s*["'`]/.test(line) ? (lines[at - 1] ?? line) : line
  const end = lines.findIndex((next, index) => index > at && /[^\s{]/.test(next) && depth(next) <= depth(opening))
  return [line.split(declaration).at(-1) ?? "", ...lines.slice(at + 1, end < 0 ? undefined : end)]
}

/** Whether most of `body` stands as often in the new test files as in the old ones. */
export const bodySurvives = (body: readonly string[], before: string, after: string): boolean => {
  const [old, now] = [words(before), words(after)]
  const occurrences = (text: string, phrase: string): number => text.split(phrase.trimEnd()).length
  const phrases = body
    .map((line) => words(line.replace(/^.*?(=>|function\s*\([^)]*\))\s*\{/, "")))
    .filter((phrase) => phrase.trim().split(" ").length >= 3)
  const kept = phrases.filter((phrase) => occurrences(now, phrase) >= occurrences(old, phrase))
  return phrases.length === 0 || kept.length * 2 > phrases.length
}
