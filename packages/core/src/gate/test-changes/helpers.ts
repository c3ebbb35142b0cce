/** Helpers that assert. An edit to one changes every test that calls it, in whatever file. */
import type { Code, DeclaredFunction } from "../../plugin/syntax.ts"
import { ownNameOf } from "../observe/change.ts"
import { helpersIn, outsideTests, surroundings, type TestFile, type Version } from "./files.ts"
import { statementsIn } from "./statements.ts"
import { isLoosened } from "./strength.ts"
import { isName, isSame, tokensIn } from "./tokens.ts"

export interface EditedHelper {
  readonly file: string
  readonly name: string
  readonly line: number
  /** The assertions that went, if it now has fewer and calls nothing new. */
  readonly lost: readonly Code[]
  readonly loosened: readonly (readonly [before: Code, after: Code])[]
}

const namesIn = ({ body }: DeclaredFunction): Set<string> => new Set(tokensIn(body.form).filter(isName))

const besideTests = (version: Version): string[] => surroundings(version).map(({ text }) => text)

export const editedHelpersIn = ({ path, before, after, holdsCode }: TestFile): EditedHelper[] => {
  if (!before.text || !after.text || isSame(besideTests(before), besideTests(after))) return []
  const byName = Map.groupBy(helpersIn(after.outline), ({ name }) => name)
  const helpers = helpersIn(before.outline).filter(({ forTests }) => forTests || !holdsCode)
  return helpers.flatMap((helper) => {
    const namesakes = byName.get(helper.name) ?? []
    const isKept =
      namesakes.some(({ text }) => text === helper.text) || namesakes.some(({ form }) => form === helper.form)
    const [successor] = namesakes
    if (!successor || isKept) return []
    const had = outsideTests(before.outline, helper.assertions)
    if (had.length === 0) return []
    const has = outsideTests(after.outline, successor.assertions)
    const gone = had.filter(({ form }) => !has.some((one) => one.form === form))
    const gained = has.filter(({ form }) => !had.some((one) => one.form === form))
    const callsMore = !namesIn(successor).isSubsetOf(namesIn(helper))
    const isGone = (token: string): boolean => !after.text.includes(token)
    return {
      file: path,
      name: ownNameOf(helper),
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
