import * as Schema from "effect/Schema"

/** A specific reason to doubt a result. It blocks nothing, and no headline is green while there is one. */
export const Attention = Schema.Struct({
  /** Such as `not-verified` or `hollow-test`. Later releases may add kinds. */
  kind: Schema.String,
  /** A sentence in the loop's language. */
  text: Schema.String,
  file: Schema.NullOr(Schema.String),
  line: Schema.NullOr(Schema.Int),
})
export type Attention = typeof Attention.Type
