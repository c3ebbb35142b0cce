import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"

/** A key that older stores lack. There it reads as `value`, so their events need no rewriting. */
export const absentAs = <S extends Schema.Top>(schema: S, value: S["Encoded"]): Schema.withDecodingDefaultKey<S> =>
  Schema.withDecodingDefaultKey<S>(Effect.succeed(value))(schema)
