import type { HarnessChange } from "../plugin/toolchain.ts"
import type { Submission } from "./rule.ts"

/** The changed tests and settings, with any new file that a runner found tests in, whatever its name. */
export const newHarness = ({ candidate, now }: Submission): HarnessChange[] => {
  const known = candidate.comparison.harness()
  const sorted = new Set(known.map(({ path }) => path))
  const reported = new Set(now.outcomes.flatMap(({ evidence }) => evidence.tests?.map(({ file }) => file) ?? []))
  const unnamed = candidate.comparison.changes
    .filter(({ path, kind }) => kind === "added" && reported.has(path) && !sorted.has(path))
    .map(({ path }): HarnessChange => ({ path, role: "test" }))
  return [...known.filter(({ unsure }) => !unsure), ...unnamed]
}
