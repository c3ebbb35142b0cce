/** What the gate found, as it is stored with an iteration. */
import * as Schema from "effect/Schema"
import { Proof, SandboxView, Stage } from "../plugin/view.ts"
import { Check } from "./check.ts"
import { ExamResult, Review } from "./exam.ts"
import { Finding } from "./findings/finding.ts"
import { StoredApproval } from "./findings/item.ts"
import { StoredProbe } from "./probe.ts"
import { absentAs } from "./stored.ts"

const Texts = Schema.Array(Schema.String)

const Grade = Schema.Struct({
  proof: Proof,
  /** Why it is this grade. Together they read as a short paragraph. */
  reasons: Schema.Array(Finding),
  /** Some of the proof is a test or check that was there at the start, and so is not the agent's own. */
  byStartingChecks: Schema.optional(Schema.Boolean),
})
export type Grade = typeof Grade.Type

export const GateResult = Schema.Struct({
  /** Set when nothing refuses the claim, though an approval may still be pending. */
  grade: Schema.NullOr(Grade),
  findings: Schema.Array(Finding),
  /** Tests and checks that were first seen to flip. */
  flaky: Texts,
  approval: absentAs(Schema.NullOr(StoredApproval), null),
  probes: absentAs(Schema.Array(StoredProbe), []),
  /** The texts of the conditions that the tests named beneath them were seen to show. */
  shownByTests: absentAs(Texts, []),
  /** The sources that ran only for this claim. */
  claimChecks: absentAs(Schema.Array(Check), []),
  /** Whether a reviewer read this content and accepted it. */
  reviewed: absentAs(Schema.Boolean, false),
  review: Schema.optional(Review),
  exam: Schema.optional(Schema.Array(ExamResult)),
  sandbox: Schema.optional(SandboxView),
  stages: absentAs(Schema.Array(Stage), []),
})
export type GateResult = typeof GateResult.Type

/** Of an iteration that did not come to the gate. */
export const NO_RESULT: GateResult = {
  grade: null,
  findings: [],
  flaky: [],
  approval: null,
  probes: [],
  shownByTests: [],
  claimChecks: [],
  reviewed: false,
  stages: [],
}
