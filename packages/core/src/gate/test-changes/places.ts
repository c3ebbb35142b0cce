/** A new test as the places in it that can stand for an old expectation: one for each assertion and row. */
import type { Code } from "../../plugin/syntax.ts"
import { type Expectation, isValue, setUpOf, tokensIn } from "./expectations.ts"
import type { Written } from "./files.ts"
import { wordsIn } from "./results.ts"

export interface Place {
  readonly assertion: Code | undefined
  readonly tokens: ReadonlySet<string>
  /** Those of the assertion and of the row. */
  readonly values: readonly string[]
  takenBy?: string
}

/** A new test, with one of its rows. */
export interface Case {
  readonly heir: Written
  readonly row: Code | undefined
  readonly places: readonly Place[]
  /** Its set-up and its row. */
  readonly around: ReadonlySet<string>
  /** How often each value stands in it that no expectation has claimed. */
  readonly spare: Map<string, number>
}

/** A sentence is far more often a failure's message or a row's title than a value. */
export const isSentence = (value: string): boolean => value.split(" ").length > 2

/**
 * `f(0) == 4` holds every value of `f(4) == 4`, and `f(2, 1) == 3` every value of `f(1, 2) == 3`. Yet each says
 * something else. Styles differ in whether the expected value comes first or last, and in no other order.
 */
export const saysOtherwise = (wanted: readonly string[], { values }: Place): boolean => {
  const count = (value: string, among: readonly string[]): number => among.filter((other) => other === value).length
  const isShort = (value: string): boolean => values.includes(value) && count(value, values) < count(value, wanted)
  if (values.some((value) => !wanted.includes(value))) return wanted.some(isShort)
  const isReordered =
    values.length === wanted.length && wanted.every((value) => count(value, values) === count(value, wanted))
  return (
    isReordered &&
    !["", ...values, ...values, ""].join("\0").includes(["", ...wanted, ""].join("\0")) &&
    wanted.length > 0
  )
}

export const casesOf = (heir: Written, gained: ReadonlySet<string>): Case[] => {
  const setUp = setUpOf(heir)
  const assertions = heir.assertions.length > 0 ? heir.assertions : [undefined]
  const tokens = assertions.map((assertion) => tokensIn(assertion?.form))
  const values = tokensIn(heir.form).filter(isValue)
  return (heir.rows.length > 0 ? heir.rows : [undefined]).map((row) => {
    const inRow = tokensIn(row?.form)
    const counted = Map.groupBy([...values, ...inRow.filter(isValue), ...(row ? [] : gained)], (value) => value)
    return {
      heir,
      row,
      places: assertions.map((assertion, at) => ({
        assertion,
        tokens: new Set(tokens[at]),
        values: [...(tokens[at] ?? []), ...inRow].filter(isValue),
      })),
      around: new Set([...setUp, ...inRow]),
      spare: new Map([...counted].map(([value, all]) => [value, all.length])),
    }
  })
}

/** A string that gave way to another with all of its words, as when a format call becomes a template. */
export const isRespelled = (value: string, wanted: Expectation, place: Place): boolean => {
  const isString = (token: string): boolean => token.endsWith('"')
  const words = new Set([...place.tokens, ...place.values].flatMap(wordsIn))
  return (
    isString(value) &&
    place.values.some((other) => isString(other) && !wanted.values.includes(other)) &&
    wordsIn(value.slice(value.indexOf('"'))).every((word) => words.has(word))
  )
}
