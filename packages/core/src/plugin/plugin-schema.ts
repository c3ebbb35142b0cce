/** The run-time side of a plugin. */
import * as Schema from "effect/Schema"
import { AgentSchema } from "./agent-schemas.ts"
import { EcosystemSchema } from "./ecosystem-schema.ts"
import type { Examiner } from "./examiner.ts"
import type { FormatOf, ReportContent } from "./format.ts"
import type { PlanReader } from "./plan-reader.ts"
import type { Plugin, Report } from "./plugin.ts"
import { fn, Name, SourceSchema } from "./schemas.ts"

const optional = Schema.optional

const ReportSchema = Schema.Struct({
  name: Schema.String.check(Schema.isPattern(/^[\p{L}\d][\p{L}\w.-]*$/u, { message: "Expected one word" })),
  extension: Schema.String.check(Schema.isPattern(/^\w[\w.]*$/, { message: 'Expected an extension such as "txt"' })),
  render: fn<Report["render"]>(),
  renderPlan: optional(fn<NonNullable<Report["renderPlan"]>>()),
})

const formatOf = <Kind extends keyof ReportContent>(kind: Kind): Schema.Decoder<FormatOf<Kind>> =>
  Schema.Struct({ name: Name, kind: Schema.Literal(kind), parse: fn<FormatOf<Kind>["parse"]>() })

const FormatSchema = Schema.Union([formatOf("tests"), formatOf("lint"), formatOf("coverage")])

export const PluginSchema: Schema.Decoder<Plugin> = Schema.Struct({
  name: Name,
  sources: optional(Schema.Array(SourceSchema)),
  examiners: optional(Schema.Array(Schema.Struct({ name: Name, write: fn<Examiner["write"]>() }))),
  reports: optional(Schema.Array(ReportSchema)),
  agents: optional(Schema.Array(AgentSchema)),
  formats: optional(Schema.Array(FormatSchema)),
  ecosystems: optional(Schema.Array(EcosystemSchema)),
  plans: optional(Schema.Array(Schema.Struct({ name: Name, read: fn<PlanReader["read"]>() }))),
  onEvent: optional(fn<NonNullable<Plugin["onEvent"]>>()),
})
