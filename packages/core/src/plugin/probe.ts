import * as Schema from "effect/Schema"

/** The changed code, broken on purpose in one place, and whether a test noticed. */
export const Probe = Schema.Struct({
  file: Schema.String,
  line: Schema.Int,
  function: Schema.String,
  /** What was broken, in the loop's language. */
  change: Schema.String,
  /** `inconclusive`: it did not compile, or could not be run. */
  outcome: Schema.Literals(["noticed", "unnoticed", "inconclusive"]),
  /** The first tests that failed. */
  caughtBy: Schema.Array(Schema.String),
})
export type Probe = typeof Probe.Type
