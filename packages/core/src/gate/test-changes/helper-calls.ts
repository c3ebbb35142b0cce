/** What a test asserts through the helpers of its file, as if each call were written out in its place. */
import type { DeclaredFunction, Guard, Outline, Token } from "../../plugin/syntax.ts"
import { ownNameOf } from "../observe/change.ts"
import { contains } from "../probes/breaks.ts"
import { type Assertion, guardsOver, helpersIn, type Test } from "./files.ts"
import { filledIn, type Variables } from "./statements.ts"
import { argumentsIn, depthsOf, type Tokens, tokensIn } from "./tokens.ts"

interface Call {
  readonly helper: DeclaredFunction
  /** The helper's name, where the call has it. */
  readonly at: Token
  readonly given: readonly Tokens[]
}

const readCalls = (outline: Outline): Call[] => {
  const helpers = new Map(helpersIn(outline).map((helper) => [ownNameOf(helper), helper]))
  const texts = outline.tokens.map(({ text }) => text)
  const depths = depthsOf(texts)
  return outline.tokens.flatMap((at, index) => {
    const helper = helpers.get(at.text)
    if (texts[index + 1] !== "(" || !helper?.assertions?.length) return []
    const end = depths.indexOf(depths[index] ?? 0, index + 2)
    return { helper, at, given: argumentsIn(texts.slice(index, end + 1)) }
  })
}

const callsOfFile = new WeakMap<Outline, Call[]>()

const callsBy = (test: Test): Call[] =>
  callsOfFile.getOrInsertComputed(test.outline, readCalls).filter(({ at }) => contains(test, at))

/** An argument is given by its place, or by name as in `want=3`. */
const argumentsByName = ({ helper, given }: Call): Variables =>
  new Map(
    given.map((argument, index) => {
      const [name = "", sign, ...value] = argument
      return sign === "=" ? [name, value] : [helper.parameters?.[index] ?? "", argument]
    }),
  )

/** Its assertions take the call's position, so that what guards the call guards them. */
const writtenOut = (test: Test, call: Call): Test => {
  const { helper, at } = call
  const { start, end, line, endLine, assertions = [], parameters = [] } = helper
  const owner = { start, end, line, endLine, assertions, outline: test.outline }
  const values = argumentsByName(call)
  const filled = (form: string): string => filledIn(tokensIn(form), values).join(" ")
  // Like the rows of a table, calls may well take different branches.
  const picksByArgument = ({ kind, form }: Guard): boolean =>
    kind === "branch" && tokensIn(form).some((token) => parameters.includes(token))
  const atCall = (assertion: Assertion): Assertion => ({
    ...at,
    text: assertion.text,
    form: filled(assertion.form),
    guardsInHelper: guardsOver(owner, assertion).filter((guard) => !picksByArgument(guard)),
  })
  return { ...test, form: filled(helper.body.form), assertions: assertions.map(atCall) }
}

/** Only the calls that a test has gained, since those that it had cannot take over an assertion. */
export const gainedHelperCalls = (test: Test, predecessor: Test | undefined): Test[] =>
  [...Map.groupBy(callsBy(test), ({ at }) => at.text)].flatMap(([name, calls]) => {
    const had = predecessor ? callsBy(predecessor).filter(({ at }) => at.text === name) : []
    const isNew = (call: Call): boolean => !had.some(({ given }) => Bun.deepEquals(given, call.given))
    const newFirst = [...calls.filter(isNew), ...calls.filter((call) => !isNew(call))]
    return newFirst.slice(0, Math.max(calls.length - had.length, 0)).map((call) => writtenOut(test, call))
  })
