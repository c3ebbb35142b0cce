import type { TestResult } from "@hermes-loop/core/plugin/source.ts"

const BADNESS = { pass: 0, skip: 1, fail: 2 } as const

/** One result for each test, however often it was tried: its worst. Tests with no key are all kept. */
export const countOnce = <T extends TestResult>(tries: readonly T[], keyOf: (test: T) => string | undefined): T[] => {
  const worst = new Map<string | T, T>()
  for (const test of tries) {
    const key = keyOf(test) ?? test
    const other = worst.get(key)
    if (!other || BADNESS[test.status] > BADNESS[other.status]) worst.set(key, test)
  }
  return [...worst.values()]
}
