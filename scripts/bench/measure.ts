/** A time means nothing by itself, so each is a ratio to a yardstick that is measured in turns with it. */

export interface Figure {
  readonly value: number
  readonly most: number
  readonly detail: string
}

export const timed = (work: () => unknown): number => {
  const began = performance.now()
  work()
  return performance.now() - began
}

export const median = (values: readonly number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN

/** Measures both sides in turns, so that a busy moment slows them alike. */
export const ratio = (rounds: number, most: number, ours: () => number, yardstick: () => number): Figure => {
  const pairs = Array.from({ length: rounds }, () => [ours(), yardstick()] as const)
  const [a, b] = [median(pairs.map(([one]) => one)), median(pairs.map(([, other]) => other))]
  return { value: a / b, most, detail: `${a.toFixed(1)} ms against ${b.toFixed(1)} ms` }
}

export type Benchmarks = Readonly<Record<string, () => Figure>>
