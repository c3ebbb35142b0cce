/** What someone other than the agent made of the work. */
import * as Schema from "effect/Schema"

const Text = Schema.String

export const ReviewFinding = Schema.Struct({
  text: Text,
  file: Schema.NullOr(Text),
  line: Schema.NullOr(Schema.Int),
  /**
   * - `shown`: the reviewer's test of it fails.
   * - `opinion`: no test that can run backs it.
   * - `dropped`: its test passed on the very code that it accused.
   * - `mended`: its test passes now, or the reviewer no longer holds the opinion.
   */
  state: Schema.Literals(["shown", "opinion", "dropped", "mended"]),
})
export type ReviewFinding = typeof ReviewFinding.Type

export const ReviewerView = Schema.Struct({
  result: Schema.Literals(["accepted", "findings", "failed", "none"]),
  findings: Schema.Array(ReviewFinding),
})
export type ReviewerView = typeof ReviewerView.Type

/** How many of its tests ran at the last claim, and the labels of those that failed. */
export const ExamView = Schema.Struct({ tests: Schema.Int, failed: Schema.Array(Text) })
export type ExamView = typeof ExamView.Type

export const ExamDetail = Schema.Struct({
  /** What the examiner found open to two readings, or that no test can decide. */
  notes: Schema.Array(Text),
  /** The failing tests that the agent was shown at the last claim. `finding` is the text of the one that a test backs. */
  shown: Schema.Array(Schema.Struct({ label: Text, finding: Schema.NullOr(Text), source: Text, failure: Text })),
  /** Copies the exam into the project. Null until the loop has stopped. */
  takeCommand: Schema.NullOr(Text),
})
export type ExamDetail = typeof ExamDetail.Type
