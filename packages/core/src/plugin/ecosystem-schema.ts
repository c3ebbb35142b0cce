/** The run-time side of an ecosystem. */
import * as Schema from "effect/Schema"
import type { PackageFolder } from "./borrowing.ts"
import type { Ecosystem } from "./ecosystem.ts"
import type { Runner } from "./runner.ts"
import { fn, Name } from "./schemas.ts"

const optional = Schema.optional
const Strings = Schema.Array(Schema.String)
const Texts = Schema.Record(Schema.String, Schema.String)
const method = <F>(): Schema.optional<Schema.declare<NonNullable<F>>> => optional(fn<NonNullable<F>>())

const RunnerSchema = Schema.Struct({
  name: Schema.String.check(Schema.isPattern(/^[\w.-]+$/, { message: "Expected one word" })),
  shim: optional(Schema.Struct({ programs: Strings, script: Schema.String })),
  files: optional(Texts),
  searchEntries: method<Runner["searchEntries"]>(),
  env: optional(Texts),
  read: method<Runner["read"]>(),
  versionCommand: method<Runner["versionCommand"]>(),
})

const BorrowingSchema = Schema.Struct({
  packages: optional(
    Schema.Struct({ name: Schema.String, entry: fn<PackageFolder["entry"]>(), inherited: optional(Schema.Boolean) }),
  ),
  buildOutput: optional(Strings),
})

export const EcosystemSchema: Schema.Decoder<Ecosystem> = Schema.Struct({
  name: Name,
  packageFiles: optional(Strings),
  detect: method<Ecosystem["detect"]>(),
  grants: method<Ecosystem["grants"]>(),
  runners: optional(Schema.Array(RunnerSchema)),
  borrowing: optional(BorrowingSchema),
  syntax: method<Ecosystem["syntax"]>(),
})
