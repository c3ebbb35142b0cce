/** What the readers of JSON plans share. */
import type { PlanFile } from "@hermes-loop/core/plugin/plan-reader.ts"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"

/** Undefined for any other file. It throws for broken JSON. */
export const objectIn = ({ path, text }: PlanFile): Readonly<Record<PropertyKey, unknown>> | undefined => {
  const value = /\.json[c5]?$/i.test(path) ? Bun.JSONC.parse(text) : undefined
  return Predicate.isObject(value) ? value : undefined
}

export const maybe = <S extends Schema.Top>(schema: S): Schema.optional<Schema.NullOr<S>> =>
  Schema.optional(Schema.NullOr(schema))

const Rest = Schema.Record(Schema.String, Schema.Unknown)

export const Text = maybe(Schema.String)

export const Id = Schema.Union([Schema.String, Schema.Number])

export const paragraphs = (...texts: readonly (string | null | undefined)[]): string =>
  texts.filter(Boolean).join("\n\n")

/** People and tools add fields of their own, such as `validation`. The agent gets them too. */
export const otherFields = (value: object, known: readonly string[]): string =>
  Object.entries(value)
    .filter(([key, field]) => !known.includes(key) && field !== null && String(field) !== "")
    .map(([key, field]) => `${key}: ${typeof field === "string" ? field : JSON.stringify(field)}`)
    .join("\n")

/** An object with these fields, and any others. */
export const withOthers = <Fields extends Schema.Struct.Fields>(
  fields: Fields,
): Schema.StructWithRest<Schema.Struct<Fields>, readonly [typeof Rest]> =>
  Schema.StructWithRest(Schema.Struct(fields), [Rest])
