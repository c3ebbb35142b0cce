/** The run-time side of the public types: all that a plugin is or gives is decoded with these. */
import * as Schema from "effect/Schema"
import type { Agent, AgentResult } from "./agent.ts"
import type { Plugin, Report } from "./plugin.ts"
import type { Source } from "./source.ts"

const optional = Schema.optional
const Strings = Schema.Array(Schema.String)
const Name = Schema.String.check(Schema.isPattern(/^\S(.*\S)?$/, { message: "Expected a name on one line" }))
const fn = <F>(): Schema.declare<F> =>
  Schema.declare((value): value is F => typeof value === "function", { expected: "a function" })

export const FindingSchema = Schema.Struct({
  message: Schema.String,
  file: optional(Schema.String),
  line: optional(Schema.Finite),
  severity: optional(Schema.Literals(["error", "warning", "info"])),
})

export const TestResultSchema = Schema.Struct({
  name: Schema.String,
  suite: optional(Schema.String),
  file: optional(Schema.String),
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
})

export const Verdict = Schema.Literals(["continue", "goal-met", "blocked"])

export const AgentResultSchema: Schema.Decoder<AgentResult> = Schema.Struct({
  claim: optional(Schema.Struct({ action: Schema.String, verdict: Verdict, next: optional(Schema.String) })),
  message: optional(Schema.String),
  failure: optional(
    Schema.Struct({
      kind: Schema.Literals(["limit", "overload", "fatal", "budget", "other"]),
      message: Schema.String,
      remedy: optional(Schema.String),
      resetsAt: optional(Schema.Finite),
    }),
  ),
  denied: optional(Strings),
})

const SourceSchema = Schema.Struct({
  name: Name,
  check: fn<Source["check"]>(),
  command: optional(Schema.String),
  parallel: optional(Schema.Boolean),
  replay: optional(Schema.Literals(["tests", "config"])),
})

const ReportSchema = Schema.Struct({
  name: Schema.String.check(Schema.isPattern(/^[\p{L}\d][\p{L}\w.-]*$/u, { message: "Expected one word" })),
  extension: Schema.String.check(Schema.isPattern(/^\w[\w.]*$/, { message: 'Expected an extension such as "txt"' })),
  render: fn<Report["render"]>(),
})

const AgentSchema = Schema.Struct({
  name: Name,
  run: fn<Agent["run"]>(),
  program: optional(Schema.String),
  measures: optional(Schema.Array(Schema.Literals(["tokens", "costUsd"]))),
  login: optional(fn<NonNullable<Agent["login"]>>()),
})

export const PluginSchema: Schema.Decoder<Plugin> = Schema.Struct({
  name: Name,
  sources: optional(Schema.Array(SourceSchema)),
  reports: optional(Schema.Array(ReportSchema)),
  agents: optional(Schema.Array(AgentSchema)),
  onEvent: optional(fn<NonNullable<Plugin["onEvent"]>>()),
})
