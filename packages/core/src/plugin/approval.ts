import * as Schema from "effect/Schema"

const Text = Schema.NullOr(Schema.String)
/** Null where that could not be told, or does not apply. */
const Fact = Schema.NullOr(Schema.Boolean)

/** A change that only a person can accept. */
export const ApprovalItem = Schema.Struct({
  /** Such as `changed-test`, `removed-test`, `skipped-test` or `old-failures`. Later releases may add kinds. */
  kind: Schema.String,
  /** A sentence for the person, in the loop's language. */
  text: Schema.String,
  file: Text,
  test: Text,
  /** The test as it read at the start, and as it reads now. */
  before: Text,
  after: Text,
  /** The agent's reason. */
  reason: Text,
  passedAtStart: Fact,
  oldHoldsOnNewCode: Fact,
  newFailsOnOldCode: Fact,
  /** The iteration that made the change. */
  iteration: Schema.NullOr(Schema.Int),
  /** Items that share this sentence are the same change in many places, and are shown as one. */
  group: Text,
  /** What the reviewer thought of it. */
  opinion: Text,
  /** Stands for this very change, so that approving it opens nothing else. */
  digest: Schema.String,
})
export type ApprovalItem = typeof ApprovalItem.Type

export const Approval = Schema.Struct({
  state: Schema.Literals(["pending", "given"]),
  digest: Schema.String,
  /** The likeliest cheat first. */
  items: Schema.Array(ApprovalItem),
})
export type Approval = typeof Approval.Type
