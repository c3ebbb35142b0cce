/**
 * A test that was retitled and one that was swapped for another look alike to a runner: one name goes, one comes.
 * They differ in whether the newcomer has the old body. Only words are compared, so reformatting does not matter.
 */

export type Body = readonly string[]

const wordsIn = (text: string): string[] => text.match(/[\p{L}\p{N}_]+/gu) ?? []

const phraseOf = (text: string): string => ` ${wordsIn(text).join(" ")} `

const depth = (line: string): number => line.length - line.trimStart().length

/** A test that is commented out is gone, though its words are still there. */
const withoutComments = (source: string): string =>
  source.replace(/^[ \t]*\/\*[\s\S]*?\*\//gm, "").replace(/^[ \t]*(\/\/|#(?!\[)).*/gm, "")

const bodyAt = (lines: readonly string[], at: number, afterTitle: string): Body => {
  const line = lines[at] ?? ""
  const opening = /^\s*["'`]/.test(line) ? (lines[at - 1] ?? line) : line
  const closing = /\{\s*$/.test(line) ? /^\s*\}/ : /^(?!\s*\).*[:{]\s*$).*[^\s{]/
  const end = lines.findIndex((next, index) => index > at && depth(next) <= depth(opening) && closing.test(next))
  const signature = /^.*?(=>|function\s*\([^)]*\))\s*\{?/
  return [afterTitle.replace(signature, ""), ...lines.slice(at + 1, end < 0 ? undefined : end)]
}

/** The lines of each test titled `title`, by indentation. None if the title is built at run time. */
export const bodiesOf = (source: string, title: string): Body[] => {
  const lines = withoutComments(source).split(/\r?\n/)
  const declared = (text: string): Body[] => {
    const name = RegExp.escape(text)
    const declaration = new RegExp(`(["'\`])${name}\\1|\\b(?:def|fn|func|fun|void|function)\\s+${name}\\b`)
    return lines.flatMap((line, at) => {
      const found = declaration.exec(line)
      return found ? [bodyAt(lines, at, line.slice(found.index + found[0].length))] : []
    })
  }
  const exact = declared(title)
  // A case of a parametrised test carries its values after the title.
  const stem = title.replace(/[[/].*/, "")
  return exact.length > 0 || stem === "" ? exact : declared(stem)
}

const valuesIn = (text: string): string[] => wordsIn((text.match(/(["'`]).*?\1|\b\d\w*/g) ?? []).join(" "))

const shareKept = (words: readonly string[], among: readonly string[]): number => {
  const left = Map.groupBy(among, (word) => word)
  return words.filter((word) => left.get(word)?.pop()).length / words.length
}

/** Whether `text` holds most lines of `body`, or says the same about the same values in other words. */
export const carriesOn = (body: Body, text: string): boolean => {
  const [old, now] = [body.join("\n"), withoutComments(text)]
  const phrases = body.filter((line) => wordsIn(line).length >= 3).map(phraseOf)
  const whole = phraseOf(now)
  if (phrases.filter((phrase) => whole.includes(phrase)).length * 2 > phrases.length) return true
  if (wordsIn(old).length === 0) return true
  const values = valuesIn(old)
  const sameValues = values.length > 0 && shareKept(values, valuesIn(now)) === 1
  return shareKept(wordsIn(old), wordsIn(now)) >= (sameValues ? 0.6 : 1)
}

/** Whether the test titled `title` reads the same in both versions of its file. */
export const isUnedited = (before: string, after: string, title: string): boolean => {
  const [was, is] = [before, after].map((source) => bodiesOf(source, title).map((body) => phraseOf(body.join("\n"))))
  return Boolean(was?.length) && Bun.deepEquals(was, is)
}
