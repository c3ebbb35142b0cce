/** A test as a list of what it expects: one entry for each assertion and row. */
import type { Code } from "../../plugin/syntax.ts"
import type { Test } from "./files.ts"

export interface Expectation {
  readonly test: Test
  /** Undefined for a test with no assertion of its own, such as one that calls a helper. */
  readonly assertion: Code | undefined
  readonly row: Code | undefined
  /** The tokens of the assertion and the row. */
  readonly tokens: readonly string[]
  /** Its numbers and strings, in order. */
  readonly values: readonly string[]
  /** What it is about: its names, less the test's own variables and the words of the test framework. */
  readonly names: readonly string[]
}

/** `0.50` and `5e-1` are one value. `1.0` and `1` stay apart, since their types may differ. */
export const plainFraction = (token: string): string =>
  /^-?[\d.]*(\.\d*|\de[+-]?\d+)$/i.test(token) && Number.isFinite(Number(token)) ? Number(token).toExponential() : token

/** A sign belongs to its number, a key is a name with or without quotes, and what a failure says is left out. */
export const tokensIn = (form = ""): string[] =>
  form
    .replace(/(?<![\w)\]] )- (?=\d)/g, "-")
    .replace(/(?<=[{,] )"([a-z_]\w*)"(?= :)/gi, "$1")
    .replace(/\b(fail|panic !|(?:throw new|raise) \w+) \( [a-z]*"[^"]*"/g, "$1 (")
    .match(/[a-z]*"[^"]*"|\S+/g)
    ?.map(plainFraction) ?? []

export const isValue = (token: string): boolean => /^(-?\.?\d|[a-z]*")/.test(token)

export const isName = (token: string): boolean => /^[\p{L}_$]/u.test(token) && !isValue(token)

export const wordsIn = (text: string): string[] => text.match(/[\p{L}\p{N}_$]+/gu) ?? []

/** The tokens of a test, less its assertions and its rows. */
export const setUpOf = ({ form, assertions }: Test): string[] => {
  const pieces: string[] = []
  let from = 0
  for (const assertion of assertions) {
    const start = form.indexOf(assertion.form, from)
    if (start < 0) continue
    pieces.push(form.slice(from, start))
    from = start + assertion.form.length
  }
  return tokensIn([...pieces, form.slice(from)].join(" "))
}

/** The values that a set-up holds, and the functions that it calls inside the test's body. */
export const inputsOf = (setUp: readonly string[]): string[] => {
  const body = setUp.slice(setUp.findIndex((token) => token === "{" || token === "=>") + 1)
  return [...setUp.filter(isValue), ...body.filter((token, index) => isName(token) && body[index + 1] === "(")]
}

/** How many brackets are open after each token. */
const depthsOf = (tokens: readonly string[]): number[] => {
  let depth = 0
  return tokens.map((token) => (depth += Number(/^[([{]$/.test(token)) - Number(/^[)\]}]$/.test(token))))
}

/** In a chain of calls, such as `expect(a).toBe(b)`, the names outside the brackets only say how to compare. */
const operandsOf = (tokens: readonly string[]): string[] => {
  if (!["(", ".", "!"].includes(tokens[1] ?? "")) return tokens.slice(1)
  const depths = depthsOf(tokens)
  return tokens.filter((_, index) => depths[index] !== 0)
}

/** Where an `if` is the assertion, as in Go, its block only reports the failure. */
const withoutFailureBlock = (tokens: readonly string[]): readonly string[] => {
  if (tokens.lastIndexOf("if") !== 0) return tokens
  let depth = 0
  const opening = tokens.findLastIndex((token) => {
    depth += Number(token === "}") - Number(token === "{")
    return depth === 0
  })
  return tokens.slice(0, opening)
}

const TAKES_ONE_CONDITION = /^(assert|assert !|\w+ \. (ok|notOk|assertTrue|assertFalse)) \(/

/** In `assert(a > 0, "why")` the text after the condition only reports the failure. */
const withoutMessage = (tokens: readonly string[]): readonly string[] => {
  if (!TAKES_ONE_CONDITION.test(tokens.join(" "))) return tokens
  const depths = depthsOf(tokens)
  const isOneCall = depths.indexOf(0, tokens.indexOf("(")) === tokens.length - 1
  const comma = tokens.findIndex((token, index) => token === "," && depths[index] === 1)
  return isOneCall && comma > 0 && tokens[comma + 1]?.endsWith('"') ? [...tokens.slice(0, comma), ")"] : tokens
}

export const expectationsOf = (test: Test, setUp: readonly string[]): Expectation[] => {
  const variables = new Set(setUp)
  const rows = [...new Map(test.rows.map((row) => [row.form, row])).values()]
  const assertions = (test.assertions.length > 0 ? test.assertions : [undefined]).map((assertion) => {
    const tokens = withoutMessage(withoutFailureBlock(tokensIn(assertion?.form)))
    return { assertion, tokens, names: operandsOf(tokens).filter((token) => isName(token) && !variables.has(token)) }
  })
  return (rows.length > 0 ? rows : [undefined]).flatMap((row) => {
    const inRow = tokensIn(row?.form)
    const namesInRow = inRow.filter((token, index) => isName(token) && inRow[index + 1] !== ":")
    return assertions.map(({ assertion, tokens, names }) => ({
      test,
      assertion,
      row,
      tokens: [...tokens, ...inRow],
      values: [...(assertion ? tokens : setUp), ...inRow].filter(isValue),
      names: [...names, ...namesInRow],
    }))
  })
}

const EXACT = /^[!=]==?$|^(toBe|is|same|assert_eq|eql?)$|equals?$/i
const RANGE_OPERATOR = /^([<>]=?|in)$/
const RANGE_MATCHER =
  /^(approx|match|include|contain|least|most|above|below)$|^(to|assert)\w*(Greater|Less|CloseTo|Almost|Contain|Match$|MatchObject|In$)|Containing$/

/** In `a == (b >= 14)` the `>=` only works out what is expected. In `expect(a >= 3).toBe(true)` it is the comparison. */
const acceptsRange = (tokens: readonly string[]): boolean => {
  const depths = depthsOf(tokens)
  const comparesTruth = tokens.some((token) => /^(true|false)$/i.test(token))
  const equalities = comparesTruth ? [] : depths.filter((_, index) => EXACT.test(tokens[index] ?? ""))
  const outermost = Math.min(...equalities)
  return tokens.some(
    (token, index) => RANGE_MATCHER.test(token) || (RANGE_OPERATOR.test(token) && (depths[index] ?? 0) <= outermost),
  )
}

/** Whether an assertion that accepted one result gave way to one that accepts many. */
export const isLoosened = (before: Code, after: Code): boolean => {
  const had = tokensIn(before.form)
  // In `expect(list.includes(1)).toBe(true)` the real comparison is an operand, and may be any.
  const isExact = had.some((token) => EXACT.test(token)) && !/\b(true|false) \)$/i.test(before.form)
  return isExact && !acceptsRange(had) && acceptsRange(tokensIn(after.form))
}
