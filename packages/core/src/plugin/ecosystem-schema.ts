/** The run-time side of an ecosystem. */
import * as Schema from "effect/Schema"
import type { PackageFolder } from "./borrowing.ts"
import type { Ecosystem, Installed, Manifest } from "./ecosystem.ts"
import type { Runner } from "./runner.ts"
import { fn, Name } from "./schemas.ts"

const optional = Schema.optional
const Strings = Schema.Array(Schema.String)
const Pattern = Schema.instanceOf(RegExp, { expected: "a regular expression" })
const Texts = Schema.Record(Schema.String, Schema.String)
const method = <F>(): Schema.optional<Schema.declare<NonNullable<F>>> => optional(fn<NonNullable<F>>())

const RunnerSchema = Schema.Struct({
  name: Schema.String.check(Schema.isPattern(/^[\w.-]+$/, { message: "Expected one word" })),
  shim: optional(Schema.Struct({ programs: Strings, script: Schema.String })),
  files: optional(Texts),
  searchEntries: method<Runner["searchEntries"]>(),
  env: optional(Texts),
  read: method<Runner["read"]>(),
  missingTask: optional(Pattern),
  mayHaveCut: method<Runner["mayHaveCut"]>(),
  versionCommand: method<Runner["versionCommand"]>(),
  oldest: optional(Schema.String),
})

const BorrowingSchema = Schema.Struct({
  packages: optional(
    Schema.Struct({ name: Schema.String, entry: fn<PackageFolder["entry"]>(), inherited: optional(Schema.Boolean) }),
  ),
  launchers: optional(Strings),
  buildOutput: optional(Strings),
})

const Patterns = optional(Schema.Array(Pattern))

const FileNamesSchema = Schema.Struct({
  source: Patterns,
  compiled: Patterns,
  tests: Patterns,
  support: Patterns,
  settings: Patterns,
  product: Patterns,
  lockfiles: Patterns,
})

const ManifestSchema = Schema.Struct({
  name: Pattern,
  settings: method<Manifest["settings"]>(),
  unknown: method<Manifest["unknown"]>(),
  withScripts: method<Manifest["withScripts"]>(),
})

const InstalledSchema = Schema.Struct({
  caches: optional(Strings),
  neverCommitted: optional(Strings),
  kindOf: method<Installed["kindOf"]>(),
  handWritten: method<Installed["handWritten"]>(),
  searchPaths: optional(Strings),
  redirect: method<Installed["redirect"]>(),
})

export const EcosystemSchema: Schema.Decoder<Ecosystem> = Schema.Struct({
  name: Name,
  packageFiles: optional(Strings),
  detect: method<Ecosystem["detect"]>(),
  grants: method<Ecosystem["grants"]>(),
  files: optional(FileNamesSchema),
  programs: method<Ecosystem["programs"]>(),
  manifests: optional(Schema.Array(ManifestSchema)),
  setupFiles: method<Ecosystem["setupFiles"]>(),
  inlineTests: method<Ecosystem["inlineTests"]>(),
  inlineTestMark: optional(Schema.String),
  testModules: optional(Schema.Struct({ frameworks: optional(Pattern), assertions: optional(Pattern) })),
  suppressions: Patterns,
  shortcuts: method<Ecosystem["shortcuts"]>(),
  installed: optional(InstalledSchema),
  servers: optional(
    Schema.Array(Schema.Struct({ kind: Schema.Literals(["database", "dev-server"]), file: Pattern, text: Pattern })),
  ),
  runners: optional(Schema.Array(RunnerSchema)),
  borrowing: optional(BorrowingSchema),
  syntax: method<Ecosystem["syntax"]>(),
})
