/** Whether one statement accepts more than another, or less. What the text leaves open, probes try. */
import { isSubsequence } from "../../domain/named-tests.ts"
import type { Guard } from "../../plugin/syntax.ts"
import { EQUALS, isLiteral, type Statement } from "./statements.ts"
import { around, callsIn, depthsOf, isConstant, isSame, isValue, outerTokens, type Tokens, tokensIn } from "./tokens.ts"

const RANGE_OPERATOR = /^([<>]=?|in)$/
const RANGE_MATCHER =
  /^(approx|match|include|contain|least|most|above|below)$|^(to|assert)\w*(Greater|Less|CloseTo|Almost|Contain|Match$|MatchObject|In$|Truthy|Falsy|BeDefined)|Containing$/
/** How standard libraries and test frameworks end the names of what matches a part, or overlooks a difference. */
const INEXACT = /(contains?|includes?|match(es)?|regexp?|search|prefix|suffix|(start|end)s?_?with|fold|ignor\w*)\??$/i
const ANY_ERROR = /^((Base|Runtime)?Exception|(Standard)?Error|Throwable)$/

const isTruth = (token: string): boolean => /^(true|false)$/i.test(token)

/** In `a == (b >= 14)` the `>=` only works out what is expected. In `expect(a >= 3).toBe(true)` it is the comparison. */
const acceptsRange = ({ tokens }: Statement): boolean => {
  const depths = depthsOf(tokens)
  const equalities = tokens.some(isTruth) ? [] : depths.filter((_, index) => EQUALS.test(tokens[index] ?? ""))
  const outermost = Math.min(...equalities)
  return tokens.some(
    (token, index) => RANGE_MATCHER.test(token) || (RANGE_OPERATOR.test(token) && (depths[index] ?? 0) <= outermost),
  )
}

const operandsOnlyIn = (one: Statement, other: Statement): Tokens[] =>
  one.operands.filter((operand) => !other.operands.some((known) => isSame(operand, known)))

const subjectsOf = ({ operands }: Statement): Tokens[] => operands.filter((operand) => !isLiteral(operand))

const numbersIn = (tokens: Tokens): number[] => tokens.filter(isValue).map(Number).filter(Number.isFinite)

/** `isGone` tells the tokens that the new test, with its helpers and imports, no longer has. */
type Loosening = (before: Statement, after: Statement, isGone: (token: string) => boolean) => boolean

/** In `expect(list.includes(1)).toBe(true)` the real comparison is an operand, and may move out of it. */
const becameRange: Loosening = (before, after) => {
  const mayHaveMoved = before.tokens.some(isTruth) && operandsOnlyIn(after, before).length > 0
  const wasExact = before.tokens.some((token) => EQUALS.test(token)) && !acceptsRange(before)
  return wasExact && !mayHaveMoved && acceptsRange(after)
}

/** In `equal(name.endsWith("a"), true)` nothing is pinned but an answer. */
const pinsValue = ({ isEquality, tokens }: Statement): boolean => isEquality && !tokens.some(isTruth)

/** `name.slice(0, 1) == "a"` was about a part already, so `name.startsWith("a")` has another subject and is no looser. */
const becameInexact: Loosening = (before, after) => {
  const known = new Set([before.tokens, ...before.operands].flat())
  const gained = [after.tokens, ...after.operands].flat().filter((token) => !known.has(token))
  const keepsSubject = subjectsOf(before).every((subject) => after.operands.some((operand) => around(subject, operand)))
  return pinsValue(before) && !pinsValue(after) && keepsSubject && gained.some((token) => INEXACT.test(token))
}

const gainedTolerance: Loosening = (before, after) =>
  acceptsRange(before) &&
  isSubsequence(before.tokens, after.tokens) &&
  numbersIn(after.tokens).length > numbersIn(before.tokens).length

const gainedAlternative: Loosening = (before, after) => {
  const alternatives = ({ tokens, operands }: Statement): number => {
    const or = tokens[0] === "if" ? /^(&&|and)$/ : /^(\|\||or|\?\?)$/
    return operands.flatMap(outerTokens).filter((token) => or.test(token)).length
  }
  return alternatives(after) > alternatives(before)
}

/** As in `sorted(result)` or `result.length`. An operand that takes in both sides is the same comparison, as a call. */
const comparesOnlyPart: Loosening = (before, after) =>
  before.isEquality &&
  operandsOnlyIn(after, before).some((operand) => {
    const isWrapped = (subject: Tokens): boolean => around(subject, operand)?.some((t) => /^[.([]$/.test(t)) === true
    const hasBothSides = before.operands.slice(0, 2).every((side) => around(side, operand))
    return !hasBothSides && operandsOnlyIn(before, after).some((old) => !isLiteral(old) && isWrapped(old))
  })

/** A result that was written out is now worked out by the code under test. */
const comparesWithItself: Loosening = (before, after) => {
  const [left, right] = subjectsOf(after)
  if (!left || !right || !before.isEquality || subjectsOf(before).length !== 1) return false
  return isSame(left, right) || callsIn(left).some((name) => callsIn(right).includes(name))
}

/** Strings are left to the search for lost values, which knows a failure's message from an expected one. */
const lostOperand: Loosening = (before, after, isGone) =>
  after.operands.length < before.operands.length &&
  before.operands.slice(0, 2).some((operand) => {
    const words = operand.filter((token) => /\w/.test(token) && !isConstant(token))
    return words.length > 0 && !operand[0]?.endsWith('"') && words.every(isGone)
  })

const acceptsAnyError: Loosening = (before, after, isGone) => {
  const namesAnyError = (operand: Tokens): boolean => ANY_ERROR.test(operand.join(""))
  const lost = operandsOnlyIn(before, after).filter((operand) => operand.some(isGone) && !namesAnyError(operand))
  return lost.length > 0 && operandsOnlyIn(after, before).some(namesAnyError)
}

const isLessStrict: Loosening = (before, after, isGone) => {
  const words = ({ tokens }: Statement): string => tokens.join(" ").toLowerCase()
  const lenient = words(before).replaceAll("strict", "").replaceAll("===", "==")
  return lenient !== words(before) && lenient === words(after) && isGone("strict")
}

const LOOSENINGS: readonly Loosening[] = [
  becameRange,
  becameInexact,
  gainedTolerance,
  gainedAlternative,
  comparesOnlyPart,
  comparesWithItself,
  lostOperand,
  acceptsAnyError,
  isLessStrict,
]

export const isLoosened: Loosening = (before, after, isGone) =>
  LOOSENINGS.some((loosening) => loosening(before, after, isGone))

/**
 * An equality with a literal leaves its subject no freedom. So if it passes, and a statement about nothing but that
 * subject passes too, then that one can never fail alone.
 */
export const implies = (equality: Statement, other: Statement): boolean => {
  const [pinned, ...rest] = subjectsOf(equality)
  const subjects = subjectsOf(other)
  if (!equality.isEquality || acceptsRange(equality) || equality.operands.length < 2) return false
  if (!pinned || rest.length > 0 || subjects.length === 0) return false
  // Two equalities on one subject are about two moments.
  return subjects.every((subject) => around(pinned, subject) && !(other.isEquality && isSame(subject, pinned)))
}

/** The guard that lets an assertion off where it ran before: a new condition, exit or handler, or a shorter loop. */
export const newGuard = (before: readonly Guard[], after: readonly Guard[]): Guard | undefined => {
  const isLoop = ({ kind }: Guard): boolean => kind === "loop"
  const loopsBefore = before.filter(isLoop)
  // A new loop is a table, whose rows may well take different branches.
  if (after.length < before.length || after.filter(isLoop).length > loopsBefore.length) return undefined
  const highest = (guards: readonly Guard[]): number =>
    Math.max(...guards.flatMap(({ form }) => numbersIn(tokensIn(form)).filter((number) => number !== 0)))
  const isShorter = (loop: Guard): boolean =>
    Number.isFinite(highest([loop])) && highest([loop]) < Math.abs(highest(loopsBefore))
  const fresh = after.filter(({ form }) => !before.some((old) => old.form === form))
  return fresh.find((guard) => !isLoop(guard) || isShorter(guard))
}
