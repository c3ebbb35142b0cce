/** Helpers that assert. An edit to one changes every test that calls it, in whatever file. */
import type { Code, DeclaredFunction } from "../../plugin/syntax.ts"
import { surroundings, type TestFile, type Version } from "./files.ts"
import { statementsIn } from "./statements.ts"
import { isLoosened } from "./strength.ts"
import { tokensIn } from "./tokens.ts"

export interface EditedHelper {
  readonly file: string
  readonly name: string
  readonly line: number
  /** The lines that asserted, if it now has fewer of them and calls nothing new. */
  readonly lost: readonly Code[]
  readonly loosened: readonly (readonly [before: Code, after: Code])[]
}

const ASSERTS = /^(assert\w*|expect)$/

const helpersIn = (version: Version): DeclaredFunction[] => {
  const { tests, outline } = version
  return outline?.functions.filter((one) => !tests.some(({ start, end }) => start <= one.start && one.end <= end)) ?? []
}

const tokensOf = ({ outline }: Version, helper: DeclaredFunction) =>
  outline?.tokens.filter(({ start }) => helper.body.start <= start && start < helper.body.end) ?? []

const assertingLines = (version: Version, helper: DeclaredFunction): Code[] =>
  [...Map.groupBy(tokensOf(version, helper), ({ line }) => line).values()].flatMap((tokens) => {
    const [first] = tokens
    if (!first || !tokens.some(({ text }) => ASSERTS.test(text))) return []
    const text = version.text.slice(first.start, tokens.at(-1)?.end)
    return { ...first, text, form: tokens.map((token) => token.text).join(" ") }
  })

export const editedHelpersIn = ({ path, before, after }: TestFile): EditedHelper[] => {
  if (!before.text || !after.text || !surroundings(before).some(({ text }) => ASSERTS.test(text))) return []
  const byName = Map.groupBy(helpersIn(after), ({ name }) => name)
  return helpersIn(before).flatMap((helper) => {
    const namesakes = byName.get(helper.name) ?? []
    const successor = namesakes.some(({ form }) => form === helper.form) ? undefined : namesakes[0]
    const had = successor ? assertingLines(before, helper) : []
    if (!successor || had.length === 0) return []
    const has = assertingLines(after, successor)
    const gone = had.filter(({ form }) => !has.some((line) => line.form === form))
    const gained = has.filter(({ form }) => !had.some((line) => line.form === form))
    const known = new Set(tokensOf(before, helper).map(({ text }) => text))
    const callsMore = tokensOf(after, successor).some(({ kind, text }) => kind === "name" && !known.has(text))
    const isGone = (token: string): boolean => !after.text.includes(token)
    return {
      file: path,
      name: helper.name.slice(helper.name.lastIndexOf(".") + 1),
      line: successor.line,
      lost: has.length < had.length && !callsMore ? gone : [],
      loosened: gone.flatMap((was, index) => {
        const is = gained[index]
        const [old] = statementsIn(tokensIn(was.form))
        const [now] = statementsIn(tokensIn(is?.form))
        return is && old && now && isLoosened(old, now, isGone) ? [[was, is] as const] : []
      }),
    }
  })
}

export const isWeakened = ({ lost, loosened }: EditedHelper): boolean => lost.length + loosened.length > 0
