import { testLabel } from "../../domain/ledger.ts"
import type { Fate, Observed } from "./fates.ts"
import { placeResults } from "./results.ts"
import { needsPerson } from "./say.ts"

/** Why the starting tests fail on the new code, as far as the tests that changed do not explain it. */
export interface Failures {
  readonly labels: readonly string[]
  /** The files in which something fails. Undefined if some failure names no file. */
  readonly files: ReadonlySet<string> | undefined
  /** Something fails that was not edited itself. */
  readonly unexplained: boolean
  readonly passedAtStart: boolean | null
}

export const failuresIn = (
  { blamed, replayed, atStart, files, unattributed }: Observed,
  fates: readonly Fate[],
): Failures => {
  const results = replayed.flat().filter((result) => blamed.has(testLabel(result)))
  const edited = fates.filter(needsPerson).flatMap(({ before }) => before ?? [])
  const placed = placeResults(
    files.flatMap(({ before }) => before.tests),
    [results],
  )
  const explained = new Set(edited.flatMap(placed.of))
  const homes = new Map(
    files.flatMap(({ before, path }) => before.tests.flatMap(placed.of).map((result) => [result, path])),
  )
  const failedAtStart = atStart.flat().some((result) => result.status === "fail" && blamed.has(testLabel(result)))
  const paths = results.map((result) => homes.get(result) ?? result.file)
  const isNamed = paths.length >= blamed.size && paths.every((path) => path !== undefined)
  return {
    labels: [...blamed].sort(),
    files:
      isNamed && !(unattributed && paths.some((path) => !files.some((file) => file.path === path)))
        ? new Set(paths)
        : undefined,
    unexplained: unattributed ? edited.length === 0 : results.some((result) => !explained.has(result)),
    passedAtStart: failedAtStart ? false : results.length > 0 && !unattributed ? true : null,
  }
}
