/** The run-time side of a source and of its evidence. */
import * as Schema from "effect/Schema"
import type { Source } from "./source.ts"

const optional = Schema.optional
const Strings = Schema.Array(Schema.String)
export const Name = Schema.String.check(Schema.isPattern(/^\S(.*\S)?$/, { message: "Expected a name on one line" }))
export const fn = <F>(): Schema.declare<F> =>
  Schema.declare((value): value is F => typeof value === "function", { expected: "a function" })

export const FindingSchema = Schema.Struct({
  message: Schema.String,
  file: optional(Schema.String),
  line: optional(Schema.Finite),
  severity: optional(Schema.Literals(["error", "warning", "info"])),
  test: optional(Schema.String),
})

export const TestResultSchema = Schema.Struct({
  name: Schema.String,
  suite: optional(Schema.String),
  file: optional(Schema.String),
  declaredIn: optional(Schema.String),
  line: optional(Schema.Finite),
  status: Schema.Literals(["pass", "fail", "skip"]),
  message: optional(Schema.String),
})

export const EvidenceSchema = Schema.Struct({
  status: Schema.Literals(["pass", "fail", "error"]),
  summary: Schema.String,
  findings: optional(Schema.Array(FindingSchema)),
  tests: optional(Schema.Array(TestResultSchema)),
  metrics: optional(Schema.Record(Schema.String, Schema.Finite)),
  score: optional(Schema.Finite),
  output: optional(Schema.String),
  incomplete: optional(Schema.String),
  caveats: optional(Strings),
  data: optional(Schema.Unknown.check(Schema.makeFilter((data) => Schema.is(Schema.Json)(data) || "Expected JSON"))),
  unstartable: optional(Schema.Boolean),
  opinions: optional(Schema.Record(Schema.String, Schema.String)),
})

export const Verdict = Schema.Literals(["continue", "goal-met", "blocked"])

export const SourceSchema = Schema.Struct({
  name: Name,
  check: fn<Source["check"]>(),
  command: optional(Schema.String),
  parallel: optional(Schema.Boolean),
  replay: optional(Schema.Literals(["tests", "config"])),
  judges: optional(Strings),
  when: optional(Schema.Literals(["iteration", "claim"])),
  advisory: optional(Schema.Boolean),
  scratch: optional(Schema.Boolean),
  maxRefusals: optional(Schema.Int.check(Schema.isGreaterThanOrEqualTo(0))),
  reviews: optional(Schema.Boolean),
}).check(
  Schema.makeFilter(
    ({ when, scratch, maxRefusals, reviews }) =>
      when === "claim" ||
      !(scratch || reviews || maxRefusals !== undefined) ||
      'scratch, maxRefusals and reviews need when: "claim"',
  ),
)
