import * as Schema from "effect/Schema"

/** The headline of a loop or a plan. The terminal and every report show this one. */
export const Outcome = Schema.Struct({
  /**
   * How it stopped, or its state until it has. A loop that ended `goal-met` has that kind only if nothing below applies.
   * - `approval`: a change waits for the person.
   * - `outdated`: it stopped for an approval, and the branch no longer holds just what the approval was about.
   * - `discarded`: the person gave it up, however it had stopped.
   * - `drifted`: the branch no longer holds just what was judged.
   * - `attention`: there is a specific reason for doubt.
   * - `unverified`: the checks show nothing of the work.
   * - `unreviewed`: the checks pass, and nobody but the agent compared the work with the goal.
   */
  kind: Schema.Literals([
    "goal-met",
    "approval",
    "outdated",
    "discarded",
    "drifted",
    "attention",
    "unverified",
    "unreviewed",
    "blocked",
    "max-iter",
    "no-progress",
    "budget",
    "user-stop",
    "error",
    "open",
    "running",
    "waiting",
    "interrupted",
  ]),
  /** Only `goal-met` is `good`. */
  tone: Schema.Literals(["good", "calm", "warn", "bad"]),
}).annotate({ identifier: "Outcome", description: "The headline" })
export type Outcome = typeof Outcome.Type
