/** What the gate found, as it is stored with an iteration. */
import * as Schema from "effect/Schema"
import { Approval } from "../plugin/approval.ts"
import { Attention } from "../plugin/attention.ts"
import { Probe } from "../plugin/probe.ts"
import { Check } from "./check.ts"
import { absentAs } from "./stored.ts"

const Texts = Schema.Array(Schema.String)

const Subject = Schema.Struct({ file: Schema.NullOr(Schema.String), test: Schema.NullOr(Schema.String) })
export type Subject = typeof Subject.Type

export const Refusal = Schema.Struct({
  /** The rule that refused. Older stores lack it. */
  rule: Schema.optional(Schema.String),
  subjects: Schema.optional(Schema.Array(Subject)),
  /** What was found. Both the agent and the person read it. */
  text: Schema.String,
  /** What the agent is to do about it. The person is not shown this. */
  order: Schema.optional(Schema.String),
  /** Names an edit of the contract in GOAL.md. Older stores also hold the rule and its subjects here. */
  change: Schema.optional(Schema.String),
  /** The `resume` flags that would allow it. */
  flags: Schema.optional(Texts),
})
export type Refusal = typeof Refusal.Type

const Grade = Schema.Struct({
  proof: Schema.Literals(["proven", "no-regression", "unverified"]),
  detail: Schema.String,
})
export type Grade = typeof Grade.Type

export const GateResult = Schema.Struct({
  /** Set when nothing refuses the claim, though an approval may still be pending. */
  grade: Schema.NullOr(Grade),
  refusals: Schema.Array(Refusal),
  /** Rules that could not be applied. Each is attention too. */
  unchecked: Texts,
  /** Tests and checks that were first seen to flip. */
  flaky: Texts,
  attention: absentAs(Schema.Array(Attention), []),
  approval: absentAs(Schema.NullOr(Approval), null),
  /** Changes to starting tests that were accepted with nobody asked. */
  upkeep: absentAs(Schema.Array(Schema.Struct({ text: Schema.String, file: Schema.NullOr(Schema.String) })), []),
  probes: absentAs(Schema.Array(Probe), []),
  /** The texts of the conditions that the tests named beneath them were seen to show. */
  shownByTests: absentAs(Texts, []),
  /** The sources that ran only for this claim. */
  claimChecks: absentAs(Schema.Array(Check), []),
  /** Whether a reviewer read this content and accepted it. */
  reviewed: absentAs(Schema.Boolean, false),
})
export type GateResult = typeof GateResult.Type

/** Of an iteration that did not come to the gate. */
export const NO_RESULT: GateResult = {
  grade: null,
  refusals: [],
  unchecked: [],
  flaky: [],
  attention: [],
  approval: null,
  upkeep: [],
  probes: [],
  shownByTests: [],
  claimChecks: [],
  reviewed: false,
}
