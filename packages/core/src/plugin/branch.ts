import * as Schema from "effect/Schema"

/** What has become of a stopped loop's branch, as of now. */
export const BranchState = Schema.Struct({
  /** `merged` and `squashed` are about the judged work, and hold whether or not the branch is still there. */
  state: Schema.Literals(["open", "merged", "squashed", "renamed", "rewritten", "gone", "discarded"]),
  /** The branch that has the work now: its own, the one that it was renamed to, or the one that it was merged into. Once discarded, the ref that keeps it. */
  name: Schema.NullOr(Schema.String),
  /** The commit that holds what was judged: the branch's tip, for as long as that does. Absent once it is discarded or lost. */
  commit: Schema.optionalKey(Schema.String),
  /** `hash subject` of the branch's commits that no check has run on. */
  unjudged: Schema.Array(Schema.String),
  /** What to say, in the loop's language. Null while the branch is open and just as it was judged. */
  text: Schema.NullOr(Schema.String),
})
export type BranchState = typeof BranchState.Type
