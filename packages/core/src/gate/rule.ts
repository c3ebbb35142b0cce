import type { Refusal } from "../domain/gate-result.ts"
import { failsOnlyInReplay } from "../domain/integrity.ts"
import { someOf, unique } from "../domain/text.ts"
import { type Candidate, evidenceOf, type Run } from "./candidate.ts"

/** What a rule looks at: the content, the fresh run on it, and what is known to be flaky. */
export interface Submission {
  readonly candidate: Candidate
  readonly now: Run
  readonly flaky: ReadonlySet<string>
  /** The reason that the claim gave for changing tests. */
  readonly testChanges: string | null
}

/** A rule holds, refuses, or says that it could not be applied. */
export interface Ruling {
  readonly refusals?: readonly Refusal[]
  readonly unchecked?: readonly string[]
  /** What it saw flip on the way. */
  readonly flaky?: readonly string[]
}

export const together = (...rulings: readonly Ruling[]): Required<Ruling> => ({
  refusals: rulings.flatMap(({ refusals }) => refusals ?? []),
  unchecked: rulings.flatMap(({ unchecked }) => unchecked ?? []),
  flaky: rulings.flatMap(({ flaky }) => flaky ?? []),
})

export const failingOnlyIn = (replay: Run, reference: Run): string[] =>
  replay.outcomes.flatMap(({ source: { name }, evidence }) =>
    failsOnlyInReplay({ name, now: evidenceOf(reference, name), replayed: evidence }),
  )

const MOST_NAMED = 8

/** The narrowest `resume` flags that allow changes to these files. */
export const allowing = (files: readonly (string | undefined)[]): string[] => {
  const paths = unique(files.map((file) => file ?? "**"))
  const folders = unique(paths.map((path) => (path.includes("/") ? `${path.split("/")[0]}/**` : path)))
  const globs = paths.includes("**") ? ["**"] : ([paths, folders].find((some) => some.length <= MOST_NAMED) ?? ["**"])
  return globs.flatMap((glob) => ["--allow-test-changes", glob])
}

/** One sentence on these items, or none if there are none. */
export const saying = (sentence: (items: string) => string, items: readonly string[]): string[] =>
  items.length > 0 ? [sentence(someOf(items))] : []
