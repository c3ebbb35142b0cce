/** A test as a list of what it expects: one entry for each statement of an assertion, and each row. */
import type { Code } from "../../plugin/syntax.ts"
import type { Assertion, Test } from "./files.ts"
import { assign, type Statement, statementsIn } from "./statements.ts"
import { argumentsIn, callsIn, isName, isValue, type Tokens, tokensIn } from "./tokens.ts"

export interface Expectation {
  readonly test: Test
  /** Undefined for a test with no assertion of its own, such as one that calls a helper. */
  readonly assertion: Assertion | undefined
  readonly statement: Statement
  readonly row: Code | undefined
  /** The tokens of the statement and the row. */
  readonly tokens: Tokens
  /** Its numbers and strings, in order. */
  readonly values: Tokens
  /** What it is about: its names, less the test's own variables and the words of the test framework. */
  readonly names: Tokens
  /** The set-up that comes before it. */
  readonly after: () => Tokens
}

/** The set-up before each assertion, and last what follows them all. */
const piecesOf = ({ form, assertions }: Test): Tokens[] => {
  let from = 0
  const pieces = assertions.map((assertion) => {
    const start = form.indexOf(assertion.form, from)
    if (start < 0) return ""
    const piece = form.slice(from, start)
    from = start + assertion.form.length
    return piece
  })
  return [...pieces, form.slice(from)].map((piece) => tokensIn(piece))
}

/** The tokens of a test, less its assertions and its rows. */
export const setUpOf = (test: Test): string[] => piecesOf(test).flat()

/** The values that a set-up holds, and the functions that it calls inside the test's body. */
export const inputsOf = (setUp: Tokens): string[] => {
  const body = setUp.slice(setUp.findIndex((token) => token === "{" || token === "=>") + 1)
  return [...setUp.filter(isValue), ...callsIn(body)]
}

/** In a chain of calls, such as `expect(a).toBe(b)`, the names outside the brackets only say how to compare. */
const operandTokens = (tokens: Tokens): Tokens =>
  ["(", ".", "!"].includes(tokens[1] ?? "") ? argumentsIn(tokens).flat() : tokens.slice(1)

export const expectationsOf = (test: Test): Expectation[] => {
  const pieces = piecesOf(test)
  const setUp = pieces.flat()
  const ownNames = new Set(setUp)
  const variables = new Map<string, Tokens>()
  const stated = (test.assertions.length > 0 ? test.assertions : [undefined]).flatMap((assertion, index) => {
    assign(pieces[index] ?? [], variables)
    const after = (): Tokens => pieces.slice(0, index + 1).flat()
    return statementsIn(tokensIn(assertion?.form), variables).map((statement) => {
      const names = operandTokens(statement.tokens).filter((token) => isName(token) && !ownNames.has(token))
      return { assertion, statement, names, after }
    })
  })
  // With no assertion, what it hands to its helpers stands for one. What it assigns is set-up, as in any test.
  const assigned = new Set([...variables.values()].flat())
  const handedOver = setUp.filter((token) => !assigned.has(token))
  const rows = [...new Map(test.rows.map((row) => [row.form, row])).values()]
  return (rows.length > 0 ? rows : [undefined]).flatMap((row) => {
    const inRow = tokensIn(row?.form)
    const namesInRow = inRow.filter((token, index) => isName(token) && inRow[index + 1] !== ":")
    return stated.map(({ assertion, statement, names, after }) => ({
      test,
      assertion,
      statement,
      row,
      after,
      tokens: [...statement.tokens, ...inRow],
      values: [...(assertion ? statement.tokens : handedOver), ...inRow].filter(isValue),
      names: [...names, ...namesInRow],
    }))
  })
}
