/** Gives each expectation of an edited test its counterpart among the new tests. One stands for one, so a merge cannot drop any. */
import { isSubsequence } from "../../domain/named-tests.ts"
import { type Expectation, expectationsOf, inputsOf, setUpOf } from "./expectations.ts"
import type { Test } from "./files.ts"
import { gainedHelperCalls } from "./helper-calls.ts"
import { negationsIn } from "./statements.ts"
import { implies } from "./strength.ts"
import { groupOf } from "./successors.ts"
import { isName, isSame, isValue, wordsIn } from "./tokens.ts"

export interface Edits {
  /** The starting tests that no new test reads like, each with the test that has its title now. */
  readonly edited: ReadonlyMap<Test, Test | undefined>
  /** The new and edited tests that run. */
  readonly fresh: readonly Test[]
  /** Untouched tests that run. One may make a test of its own group needless. */
  readonly neighbours: readonly Test[]
  /** The tokens that each file has gained outside its tests, as when a table or a helper was drawn out of them. */
  readonly gained: ReadonlyMap<string, ReadonlySet<string>>
  /** Words that no test can use any more: old names and sample data, and the paths of fixtures that moved. */
  readonly obsolete: ReadonlySet<string>
}

interface Wanted extends Expectation {
  readonly inputs: readonly string[]
}

interface Offered extends Expectation {
  readonly isNeighbour: boolean
  readonly setUp: ReadonlySet<string>
  /** How often each token stands in its test outside the assertions, and is not yet spoken for. */
  readonly spare: Map<string, number>
}

const MOST_TRIED = 200

/** These say how a value is compared, or are too common to tell what a test is about. */
const COMMON = /^(true|false|null|nil|none|undefined|is|not|in|and|or|len|length|self|new|await|typeof)$/i

const counts = (tokens: readonly string[]): Map<string, number> =>
  new Map([...Map.groupBy(tokens, (token) => token)].map(([token, all]) => [token, all.length]))

export const hasSameText = (a: Expectation, b: Expectation): boolean =>
  a.assertion?.form === b.assertion?.form && a.row?.form === b.row?.form

const hasSameValues = (a: Expectation, b: Expectation): boolean => isSame(a.values, b.values)

/** A closer likeness is settled for all tests first, so that a loose one cannot take its counterpart. */
const LIKENESSES: readonly ((wanted: Wanted, offered: Offered) => boolean)[] = [
  hasSameText,
  (wanted, offered) => wanted.assertion?.form === offered.assertion?.form && !offered.isNeighbour,
  hasSameValues,
  (_, offered) => !offered.isNeighbour,
]

/** Styles differ in whether the expected value comes first or last, and in no other order. */
const isRotationOf = (values: readonly string[], others: readonly string[]): boolean =>
  values.some((_, start) => isSame([...values.slice(start), ...values.slice(0, start)], others))

/** `f(0) == 4` holds every value of `f(4) == 4`, and `f(2, 1) == 3` every value of `f(1, 2) == 3`. */
const saysOtherwise = (wanted: readonly string[], given: readonly string[]): boolean => {
  if (given.length !== wanted.length || !wanted.every((value) => given.includes(value))) return false
  return wanted.length > 0 && !isRotationOf(wanted, given)
}

/** In the same style, as `expect(f).not.toThrow()` and `expect(f).toThrow()`. A table may turn one round row by row. */
const isOpposite = ({ statement: wanted }: Expectation, { statement: offered, row }: Expectation): boolean => {
  if (row || wanted.tokens[0] !== offered.tokens[0] || (wanted.isEquality && offered.isEquality)) return false
  return negationsIn(wanted.tokens) !== negationsIn(offered.tokens)
}

/** The values and the calls of a set-up, less the calls that only work out an argument of another. */
const stepsOf = (test: Test): string[] => {
  const open: string[] = []
  const tokens = setUpOf(test)
  const isArgument = (index: number): boolean => open.at(-1) === "(" && tokens[index + 1] === "("
  const outer = tokens.filter((token, index) => {
    if (token === "(" || token === "{") open.push(token)
    if (token === ")" || token === "}") open.pop()
    return !isName(token) || !isArgument(index)
  })
  return inputsOf(outer)
}

/** With no assertions to compare, a test has lost something if its steps were only cut. */
const wasCut = (before: Test, after: Test): boolean => {
  const had = stepsOf(before)
  const has = stepsOf(after)
  return after.assertions.length === 0 && has.length < had.length && isSubsequence(has, had)
}

/** A sentence that is no first argument and no side of a comparison is a failure's message, or the title of a row. */
const isMessage = (value: string, { tokens }: Expectation): boolean =>
  value.split(" ").length > 2 && !/^(\(|=+|assert)$/.test(tokens[tokens.indexOf(value) - 1] ?? "")

/** Assertions may have changed places, so the first that could stand for one need not be its own. */
const closestTo = (wanted: Expectation, offered: readonly Offered[]): Offered | undefined => {
  const tokens = new Set(wanted.tokens)
  const distances = offered.map((one) => tokens.symmetricDifference(new Set(one.tokens)).size)
  return offered[distances.indexOf(Math.min(...distances))]
}

/** A new equality stands for all that it implies, if the same steps lead up to it. `others` are the old test's. */
const tightens = (offered: Expectation, wanted: Expectation, others: readonly Expectation[]): boolean => {
  const { operands } = offered.statement
  if (offered.row || wanted.row || !implies(offered.statement, wanted.statement)) return false
  const stepsBefore = ({ after }: Expectation): string[] =>
    inputsOf(after()).filter((token) => !operands.some((operand) => operand.includes(token)))
  const wasThere = others.some(({ statement }) => Bun.deepEquals(statement.operands, operands))
  const isRepeat = others.find(({ tokens }) => isSame(tokens, wanted.tokens)) !== wanted
  return !wasThere && !isRepeat && isSame(stepsBefore(offered), stepsBefore(wanted))
}

/** Each expectation of each edited test, with its counterpart or undefined. */
export const counterpartsOf = (edits: Edits): Map<Expectation, Expectation | undefined> => {
  const gainedIn = (file: string): ReadonlySet<string> => edits.gained.get(file) ?? new Set()
  const gainedAnywhere = new Set([...edits.gained.values()].flatMap((tokens) => [...tokens]))
  const predecessors = new Map([...edits.edited].map(([test, successor]) => [successor, test]))

  const offeredBy = (test: Test, isNeighbour: boolean): Offered[] => {
    const tokens = setUpOf(test)
    const setUp = new Set(tokens)
    const spare = counts([...tokens, ...(isNeighbour ? [] : gainedIn(test.file))])
    const predecessor = predecessors.get(test)
    for (const token of predecessor ? setUpOf(predecessor) : []) spare.set(token, (spare.get(token) ?? 0) - 1)
    const own = expectationsOf(test).map((one) => ({ ...one, isNeighbour, setUp, spare }))
    const throughHelpers = (isNeighbour ? [] : gainedHelperCalls(test, predecessor)).flatMap((call) => {
      const withHelper = setUp.union(new Set(setUpOf(call)))
      return expectationsOf(call).map((one) => ({ ...one, test, isNeighbour, setUp: withHelper, spare }))
    })
    return [...own, ...throughHelpers]
  }
  const offered = [
    ...edits.fresh.flatMap((test) => offeredBy(test, false)),
    ...edits.neighbours.flatMap((test) => offeredBy(test, true)),
  ]
  const offeredIn = Map.groupBy(offered, ({ test }) => test)
  const holding = new Map<string, Offered[]>()
  for (const one of offered)
    for (const token of one.setUp.union(new Set(one.tokens))) holding.getOrInsertComputed(token, () => []).push(one)

  const holds = (one: Offered, token: string): boolean =>
    one.tokens.includes(token) || one.setUp.has(token) || (!one.isNeighbour && gainedIn(one.test.file).has(token))

  /** Under its own title a test may be reworded freely, as long as its values and its subject stay. */
  const restates = (wanted: Wanted, one: Offered): boolean => {
    if (!wanted.assertion && one.test.rows.length === 0 && wasCut(wanted.test, one.test)) return false
    const scope = wanted.assertion ? [one] : (offeredIn.get(one.test) ?? [])
    const isThere = (token: string): boolean => scope.some((each) => holds(each, token)) || gainedAnywhere.has(token)
    const isRespelled = (value: string): boolean => {
      const words = value.endsWith('"') ? wordsIn(value.slice(value.indexOf('"'))) : []
      const present = new Set(one.tokens.filter((token) => !wanted.values.includes(token)).flatMap(wordsIn))
      return words.length > 0 && words.every((word) => present.has(word) || edits.obsolete.has(word))
    }
    // An assertion with a value of its own expects that one, and not one that the set-up had all along.
    const hasOwnValue = one.values.some((value) => !wanted.values.includes(value) && !isMessage(value, one))
    const isExpected = (value: string): boolean =>
      wanted.assertion && hasOwnValue
        ? one.tokens.includes(value) || (one.spare.get(value) ?? 0) > 0 || gainedAnywhere.has(value)
        : isThere(value)
    // Sample data that the code hands back changes in the assertion as it does in the set-up or a helper.
    const isNewInput = (value: string): boolean =>
      !wanted.values.includes(value) && ((one.spare.get(value) ?? 0) > 0 || gainedAnywhere.has(value))
    const followsInput = (value: string): boolean =>
      (wanted.inputs.includes(value) ? !one.setUp.has(value) : edits.obsolete.has(value)) &&
      Boolean(wanted.assertion) &&
      one.values.some(isNewInput)
    const isKept = (value: string): boolean =>
      isExpected(value) || isMessage(value, wanted) || isRespelled(value) || followsInput(value)
    const subjects = wanted.names.filter((name) => !COMMON.test(name) && !edits.obsolete.has(name))
    return wanted.values.every(isKept) && (subjects.length === 0 || subjects.some(isThere))
  }

  /** Under another title it needs all of its values and names, and the inputs of its set-up. */
  const repeats = (wanted: Wanted, one: Offered): boolean => {
    const hasOtherInputs = (): boolean =>
      !one.row && [...one.setUp].some((token) => isValue(token) && !wanted.inputs.includes(token))
    if (one.isNeighbour && (groupOf(one.test) !== groupOf(wanted.test) || hasOtherInputs())) return false
    if (saysOtherwise(wanted.values, one.values) || isOpposite(wanted, one)) return false
    return [...wanted.values, ...wanted.names, ...wanted.inputs].every((token) => holds(one, token))
  }

  const holdingRarest = ({ values, names, inputs }: Wanted): Offered[] => {
    const lists = [...values, ...names, ...inputs]
      .map((token) => holding.get(token))
      .filter((list) => list !== undefined)
    return (lists.sort((a, b) => a.length - b.length)[0] ?? []).slice(0, MOST_TRIED)
  }

  const all = [...edits.edited.keys()].flatMap((test) => {
    const inputs = test.rows.length > 0 ? [] : inputsOf(setUpOf(test))
    return expectationsOf(test).map((one): Wanted => ({ ...one, inputs }))
  })
  const found = new Map<Expectation, Offered | undefined>(all.map((wanted) => [wanted, undefined]))
  const taken = new Set<Offered>()
  const borrowed = (wanted: Wanted, one: Offered): string[] =>
    [...wanted.values, ...wanted.names, ...wanted.inputs].filter((token) => !one.tokens.includes(token))
  /** An assertion in a loop or a helper stands for as many as there are cases written around it. */
  const isFree = (wanted: Wanted, one: Offered): boolean =>
    !taken.has(one) || (!one.row && borrowed(wanted, one).some((token) => (one.spare.get(token) ?? 0) > 0))

  for (const isAlike of LIKENESSES)
    for (const wanted of all) {
      if (found.get(wanted)) continue
      const successor = edits.edited.get(wanted.test)
      const fits = (one: Offered): boolean => isAlike(wanted, one) && isFree(wanted, one)
      const restating = (successor && offeredIn.get(successor))?.filter((one) => fits(one) && restates(wanted, one))
      const counterpart =
        closestTo(wanted, restating ?? []) ??
        holdingRarest(wanted).find((one) => one.test !== successor && fits(one) && repeats(wanted, one))
      if (!counterpart) continue
      found.set(wanted, counterpart)
      // A bare `fail()` states nothing, so its counterpart may stand for what the test asserted beside it.
      if (!wanted.assertion || wanted.statement.operands.length > 0) taken.add(counterpart)
      const { spare } = counterpart
      for (const token of borrowed(wanted, counterpart)) spare.set(token, (spare.get(token) ?? 0) - 1)
    }

  const wantedIn = Map.groupBy(all, ({ test }) => test)
  for (const wanted of all) {
    const successor = edits.edited.get(wanted.test)
    if (found.get(wanted) || !successor) continue
    const isTighter = (one: Offered): boolean => tightens(one, wanted, wantedIn.get(wanted.test) ?? [])
    found.set(wanted, offeredIn.get(successor)?.slice(0, MOST_TRIED).find(isTighter))
  }
  return found
}
