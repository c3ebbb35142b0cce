/**
 * A test as a list of what it expects: one entry for each assertion and row. An entry is known by the values and the
 * names in it, so that it is found again under another title, in another style, or with its values moved into a table.
 */
import type { Code } from "../../plugin/syntax.ts"
import type { Written } from "./files.ts"

export interface Expectation {
  /** Undefined for a test that has no assertion of its own, as one that calls a helper. */
  readonly assertion: Code | undefined
  readonly row: Code | undefined
  /** Equal for two that say exactly the same. */
  readonly key: string
  readonly values: readonly string[]
  /** What it is about, without the words of the test framework and the test's own variables. */
  readonly names: readonly string[]
}

/** `0.50` and `5e-1` are one value. `1.0` and `1` stay apart, since their types may differ. */
export const plainFraction = (token: string): string =>
  /^-?[\d.]*(\.\d*|\de[+-]?\d+)$/i.test(token) && Number.isFinite(Number(token)) ? Number(token).toExponential() : token

/** A sign belongs to its number, and a key is a name with or without its quotes. */
export const tokensIn = (form = ""): string[] =>
  form
    .replace(/(?<![\w)\]] )- (?=\d)/g, "-")
    .replace(/(?<=[{,] )"([a-z_]\w*)"(?= :)/gi, "$1")
    .match(/[a-z]*"[^"]*"|\S+/g)
    ?.map(plainFraction) ?? []

export const isValue = (token: string): boolean => /^(-?\.?\d|[a-z]*")/.test(token)

const isName = (token: string): boolean => /^[\p{L}_$]/u.test(token) && !isValue(token)

const isUsed = (tokens: readonly string[], at: number): boolean =>
  ["(", "!"].includes(tokens[at + 1] ?? "") || [".", "::"].includes(tokens[at - 1] ?? "")

/** All of a test but its assertions and its rows. */
export const setUpOf = ({ form, assertions }: Written): string[] => {
  const pieces: string[] = []
  let from = 0
  for (const assertion of assertions) {
    const at = form.indexOf(assertion.form, from)
    if (at < 0) continue
    pieces.push(form.slice(from, at))
    from = at + assertion.form.length
  }
  return tokensIn([...pieces, form.slice(from)].join(" "))
}

/** The values that a set-up holds, and the functions that it calls once the test's body has begun. */
export const needsOf = (setUp: readonly string[]): string[] => {
  const body = setUp.slice(setUp.findIndex((token) => token === "{" || token === "=>") + 1)
  const calls = body.filter((token, at) => isName(token) && body[at + 1] === "(")
  return [...setUp.filter(isValue), ...calls]
}

/** In a chain of calls, such as `expect(a).toBe(b)`, the names outside the brackets only say how to compare. */
const subjectsOf = (tokens: readonly string[], variables: ReadonlySet<string>): string[] => {
  const isChain = isUsed(tokens, 0) || isUsed(tokens, 2)
  let depth = 0
  return tokens.filter((token, at) => {
    depth += Number(token === "(") - Number(token === ")")
    if (!isName(token) || at === 0 || (isChain && depth === 0)) return false
    return isUsed(tokens, at) || !variables.has(token)
  })
}

export const expectationsOf = (test: Written, setUp: readonly string[]): Expectation[] => {
  const variables = new Set(setUp)
  const context = Bun.hash(needsOf(setUp).join(" "))
  const assertions = test.assertions.length > 0 ? test.assertions : [undefined]
  return (test.rows.length > 0 ? test.rows : [undefined]).flatMap((row) => {
    const inRow = tokensIn(row?.form)
    return assertions.map((assertion): Expectation => {
      const tokens = tokensIn(assertion?.form)
      return {
        assertion,
        row,
        key: [assertion?.form, row?.form, context].join("\0"),
        values: [...(assertion ? tokens : setUp), ...inRow].filter(isValue),
        names: [
          ...subjectsOf(tokens, variables),
          ...inRow.filter((token, at) => isName(token) && inRow[at + 1] !== ":"),
        ],
      }
    })
  })
}
