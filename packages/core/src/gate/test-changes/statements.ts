/** What an assertion states, whatever its framework: which things it compares, and whether it wants them equal. */
import { argumentsIn, depthsOf, isConstant, isName, isValue, outerTokens, splitAt, type Tokens } from "./tokens.ts"

export interface Statement {
  /** As it is written. An assertion that joins conditions with "and" makes one statement of each. */
  readonly tokens: Tokens
  /** With each of the test's variables replaced by what was assigned to it. */
  readonly operands: readonly Tokens[]
  readonly isEquality: boolean
}

export type Variables = ReadonlyMap<string, Tokens>

export const EQUALS = /^[!=]==?$|^(toBe|is|same|assert_eq|eql?)$|equals?$/i
const COMPARISON = /^([!=]==?|[<>]=?|is|in|not|instanceof)$/
const NEGATION = /^(!==?|not|refute\w*|assert_ne)$|^not[A-Z]|Not[A-Z]/
const TAKES_ONE_CONDITION = /^(assert|assert !|\w+ \. (ok|notOk|assertTrue|assertFalse)) \(/
const INFIX = /^(in|is|not|and|or|as|instanceof)$/
const PREFIX = /^(new|await|async|typeof|function|lambda)$/
const LONGEST_VALUE = 200

/** Tokens have no line ends, so an expression ends where one operand follows another. */
const expressionAt = (tokens: Tokens, start: number): Tokens => {
  const rest = tokens.slice(start, start + LONGEST_VALUE + 1)
  const depths = depthsOf(rest)
  const isOperand = (token = ""): boolean => isValue(token) || (isName(token) && !INFIX.test(token))
  const endsOperand = (token = ""): boolean => /^[)\]}]$/.test(token) || (isOperand(token) && !PREFIX.test(token))
  const end = rest.findIndex((token, at) => {
    const depth = depths[at] ?? 0
    return depth < 0 || (depth === 0 && isOperand(token) && endsOperand(rest[at - 1]))
  })
  return end < 0 ? rest : rest.slice(0, end)
}

export const filledIn = (tokens: Tokens, variables: Variables): Tokens =>
  tokens.flatMap((token, at) => {
    const isKey = tokens[at - 1] === "." || tokens[at + 1] === ":" || tokens[at + 1] === "="
    return (isKey ? undefined : variables.get(token)) ?? token
  })

/** Adds the variables that these tokens assign. One that takes a part of a result, or a long one, stays a name. */
export const assign = (tokens: Tokens, variables: Map<string, Tokens>): void => {
  for (const [at, name] of tokens.entries()) {
    if (!isName(name) || !/^:?=$/.test(tokens[at + 1] ?? "") || /^[.(,]$/.test(tokens[at - 1] ?? "")) continue
    const value = filledIn(expressionAt(tokens, at + 2), variables)
    if (value.length > 0 && value.length <= LONGEST_VALUE) variables.set(name, value)
    else variables.delete(name)
  }
}

/** Without `await`, and without brackets that only group it. */
const bare = (tokens: Tokens): Tokens => {
  if (tokens[0] === "await") return bare(tokens.slice(1))
  const [inside, ...others] = outerTokens(tokens).join("") === "()" ? argumentsIn(tokens) : []
  return inside && others.length === 0 ? bare(inside) : tokens
}

/** Where an `if` is the assertion, as in Go, its block only reports the failure. */
const withoutFailureBlock = (tokens: Tokens): Tokens => {
  if (tokens.lastIndexOf("if") !== 0) return tokens
  const depths = depthsOf(tokens)
  return tokens.slice(
    0,
    tokens.findLastIndex((token, at) => token === "{" && depths[at] === 0),
  )
}

/** In `assert(a > 0, "why")` the text after the condition only reports the failure. */
const withoutMessage = (tokens: Tokens): Tokens => {
  if (!TAKES_ONE_CONDITION.test(tokens.join(" "))) return tokens
  const depths = depthsOf(tokens)
  const isOneCall = depths.indexOf(0, tokens.indexOf("(") + 1) === tokens.length - 1
  const comma = tokens.findIndex((token, index) => token === "," && depths[index] === 1)
  return isOneCall && comma > 0 && tokens[comma + 1]?.endsWith('"') ? [...tokens.slice(0, comma), ")"] : tokens
}

/** The condition of an assertion that takes just one. Go's `if` may begin with an assignment. */
const conditionIn = (tokens: Tokens): Tokens | undefined => {
  const assigned = tokens.indexOf(":=") + 1
  if (tokens[0] === "if") return tokens.slice(assigned > 0 ? assigned + expressionAt(tokens, assigned).length : 1)
  if (TAKES_ONE_CONDITION.test(tokens.join(" ")) && outerTokens(tokens).at(-1) === ")") return argumentsIn(tokens)[0]
  return tokens[0] === "assert" && tokens[1] !== "." ? splitAt(tokens.slice(1), /^,$/)[0] : undefined
}

/** `isNegated`: the assertion fails where the condition holds. */
const comparisonIn = (condition: Tokens, isNegated: boolean): Omit<Statement, "tokens"> => {
  const outer = outerTokens(condition)
  if (outer.some((token) => /^(\|\||&&|or|and)$/.test(token))) return { operands: [condition], isEquality: false }
  const negates = outer[0] === "!" || outer.some((token) => NEGATION.test(token))
  const isEquality = outer.some((token) => EQUALS.test(token)) && negates === isNegated
  const sides = splitAt(condition, COMPARISON)
  return { operands: sides.length === 1 && isEquality ? argumentsIn(condition) : sides, isEquality }
}

export const statementsIn = (assertion: Tokens, known: Variables = new Map()): Statement[] => {
  const tokens = withoutMessage(withoutFailureBlock(assertion))
  const variables = new Map(known)
  if (tokens[0] === "if") assign(tokens, variables)
  const statement = (own: Tokens, { operands, isEquality }: Omit<Statement, "tokens">): Statement => ({
    tokens: own,
    operands: operands.map((operand) => bare(filledIn(operand, variables))),
    isEquality,
  })

  const condition = conditionIn(tokens)
  if (!condition) return [statement(tokens, { ...comparisonIn(tokens, false), operands: argumentsIn(tokens) })]
  const isNegated = /^(if|\w+ \. (notOk|assertFalse)) /.test(tokens.join(" "))
  const [and, or] = isNegated ? [/^(\|\||or)$/, /^(&&|and)$/] : [/^(&&|and)$/, /^(\|\||or)$/]
  const parts = splitAt(bare(condition), or).length > 1 ? [condition] : splitAt(bare(condition), and)
  if (parts.length <= 1) return [statement(tokens, comparisonIn(bare(condition), isNegated))]
  return parts.map((part) => statement(["assert", ...part], comparisonIn(bare(part), isNegated)))
}

export const negationsIn = (tokens: Tokens): number => tokens.filter((token) => NEGATION.test(token)).length

/** It is written out, and so does not depend on the code. */
export const isLiteral = (operand: Tokens): boolean =>
  operand.every((token, at) => !isName(token) || isConstant(token) || operand[at + 1] === ":")
