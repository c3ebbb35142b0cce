import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { describeIssue } from "../plugin/call.ts"
import { badInput } from "../words/errors/terms.ts"
import { UsageError } from "./errors.ts"

/** An operation's input. A wrong value or an unknown key is refused before anything is stored or spent. */
export const decodeInput = <S extends Schema.Decoder<unknown> & { readonly fields: object }>(
  schema: S,
  input: unknown,
): Effect.Effect<S["Type"], UsageError> =>
  Effect.mapError(Schema.decodeUnknownEffect(schema)(input, { onExcessProperty: "error" }), (error) => {
    const keys = Object.keys(schema.fields).join(", ")
    return new UsageError(badInput(describeIssue(error), keys))
  })
