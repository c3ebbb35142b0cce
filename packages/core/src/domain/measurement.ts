/** Decides from repeated readings whether a target is met, so that noise does not. */
import type { Target } from "./target.ts"

export interface Reading {
  readonly value: number
  readonly unit: string
}

/** The starting code and the new, measured one right after the other, in the unit of the first reading. */
export interface Pair {
  readonly start: number
  readonly result: number
}

const NANOSECONDS: readonly (readonly [RegExp, number])[] = [
  [/^(ns|nanoseconds?)$/, 1],
  [/^([uµμ]s|microseconds?)$/, 1e3],
  [/^(ms|milliseconds?)$/, 1e6],
  [/^(s|secs?|seconds?)$/, 1e9],
  [/^(mins?|minutes?)$/, 6e10],
]

/** Only times are converted: whether a megabyte is 1000 or 1024 kilobytes depends on who prints it. */
export const inUnit = ({ value, unit }: Reading, wanted: string): number | undefined => {
  const [from, to] = [unit, wanted].map((name) => NANOSECONDS.find(([pattern]) => pattern.test(name))?.[1])
  if (from && to) return from === to ? value : (value * from) / to
  const singular = (name: string): string => name.replace(/(?<=\w\w)s$/, "")
  return singular(unit) === singular(wanted) ? value : undefined
}

export const meets = ({ comparison, amount, unit }: Target, { start, result }: Pair): boolean => {
  // Without rounding, 0.7 times 10 would not be 7.
  const limit = unit === "x" ? Number((amount * start).toPrecision(15)) : amount
  return { "<": result < limit, "<=": result <= limit, ">": result > limit, ">=": result >= limit }[comparison]
}

const FEWEST_PAIRS = 3
const MOST_PAIRS = 14
const BY_CHANCE = 0.01

/** The chance of at most `few` heads in `tosses` of a coin. */
const chanceOf = (few: number, tosses: number): number => {
  let ways = 1
  let sum = 0
  for (let heads = 0; heads <= few; heads++) {
    sum += ways
    ways *= (tosses - heads) / (heads + 1)
  }
  return sum / 2 ** tosses
}

export type Verdict = "met" | "missed" | "noisy"

/** A sign test, which assumes nothing of the noise. Undefined while more pairs are needed. */
export const verdictOn = (target: Target, pairs: readonly Pair[]): Verdict | undefined => {
  if (pairs.length < FEWEST_PAIRS) return undefined
  const hits = pairs.filter((pair) => meets(target, pair)).length
  if (hits === 0 || chanceOf(hits, pairs.length) <= BY_CHANCE) return "missed"
  const isSteady = pairs.every((pair) => Bun.deepEquals(pair, pairs[0]))
  if (isSteady || chanceOf(pairs.length - hits, pairs.length) <= BY_CHANCE) return "met"
  return pairs.length < MOST_PAIRS ? undefined : "noisy"
}

/** One of the values, so that a count stays whole. */
export const medianOf = (values: readonly number[]): number =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN
