import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import type { CoverageOptions, LintOptions, MetricOptions, TestsOptions } from "./options.ts"

export class OptionsError extends Error {
  readonly _tag = "OptionsError"
}

const decode = <A>(factory: string, schema: Schema.Decoder<A>, options: unknown): A => {
  const decoded = Schema.decodeUnknownResult(schema)(options, { onExcessProperty: "error" })
  if (Result.isSuccess(decoded)) return decoded.success
  const problem = decoded.failure.message.replace("Expected no excess property", "Unknown option")
  throw new OptionsError(`${factory}(): ${problem.replace(/\s*\n\s*/g, " ")}`)
}

// Schemas are built on demand: most starts of the CLI load no config, and so need none.
const text = () => Schema.String.check(Schema.isPattern(/\S/, { expected: "text that is not blank" }))
const percent = () => Schema.optional(Schema.Finite.check(Schema.isBetween({ minimum: 0, maximum: 100 })))
const common = () => ({ name: Schema.optional(text()), command: text(), parallel: Schema.optional(Schema.Boolean) })
const report = () => Schema.optional(Schema.Union([text(), Schema.NonEmptyArray(text())]))

export const testsOptions = (options: unknown): TestsOptions =>
  decode("tests", Schema.Struct({ ...common(), command: Schema.optional(text()), report: report() }), options)

export const lintOptions = (options: unknown): LintOptions =>
  decode(
    "lint",
    Schema.Struct({
      ...common(),
      report: report(),
      mode: Schema.optional(Schema.Literals(["clean", "no-new"])),
      failOn: Schema.optional(Schema.Literals(["error", "warning"])),
    }),
    options,
  )

export const coverageOptions = (options: unknown): CoverageOptions =>
  decode(
    "coverage",
    Schema.Struct({
      ...common(),
      report: report(),
      min: percent(),
      noDrop: Schema.optional(Schema.Boolean),
      changedLinesMin: percent(),
    }),
    options,
  )

export const metricOptions = (options: unknown): MetricOptions =>
  decode(
    "metric",
    Schema.Struct({
      ...common(),
      name: text(),
      direction: Schema.Literals(["lower", "higher"]),
      target: Schema.Finite,
      unit: Schema.optional(Schema.String),
      pattern: Schema.optional(Schema.instanceOf(RegExp)),
    }),
    options,
  )
