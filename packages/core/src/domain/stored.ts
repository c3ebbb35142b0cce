import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"

/** A key that older stores lack. There it reads as `value`, so their events need no rewriting. */
export const absentAs = <S extends Schema.Top>(schema: S, value: S["Encoded"]): Schema.withDecodingDefaultKey<S> =>
  Schema.withDecodingDefaultKey<S>(Effect.succeed(value))(schema)

export const event = <const Type extends string, const Fields extends Schema.Struct.Fields>(
  type: Type,
  fields: Fields,
) => Schema.Struct({ type: Schema.Literal(type), ...fields })
