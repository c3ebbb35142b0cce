import * as Schema from "effect/Schema"

export const Phase = Schema.Literals(["agent", "checks", "gate", "exam", "review", "waiting"])
export type Phase = typeof Phase.Type

export const Activity = Schema.Struct({
  phase: Phase,
  /** When the phase began. */
  since: Schema.String,
  /** The latest thing done, in one line. Empty until there is one. */
  text: Schema.String,
}).annotate({ identifier: "Activity", description: "What a loop is doing now" })
export type Activity = typeof Activity.Type
