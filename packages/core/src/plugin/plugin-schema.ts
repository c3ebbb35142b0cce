/** The run-time side of a plugin. */
import * as Schema from "effect/Schema"
import { AgentSchema } from "./agent-schemas.ts"
import type { Ecosystem } from "./ecosystem.ts"
import type { Plugin, Report } from "./plugin.ts"
import { fn, Name, SourceSchema } from "./schemas.ts"

const optional = Schema.optional

const ReportSchema = Schema.Struct({
  name: Schema.String.check(Schema.isPattern(/^[\p{L}\d][\p{L}\w.-]*$/u, { message: "Expected one word" })),
  extension: Schema.String.check(Schema.isPattern(/^\w[\w.]*$/, { message: 'Expected an extension such as "txt"' })),
  render: fn<Report["render"]>(),
})

const EcosystemSchema = Schema.Struct({
  name: Name,
  packageFiles: optional(Schema.Array(Schema.String)),
  detect: optional(fn<NonNullable<Ecosystem["detect"]>>()),
  grants: optional(fn<NonNullable<Ecosystem["grants"]>>()),
})

export const PluginSchema: Schema.Decoder<Plugin> = Schema.Struct({
  name: Name,
  sources: optional(Schema.Array(SourceSchema)),
  reports: optional(Schema.Array(ReportSchema)),
  agents: optional(Schema.Array(AgentSchema)),
  ecosystems: optional(Schema.Array(EcosystemSchema)),
  onEvent: optional(fn<NonNullable<Plugin["onEvent"]>>()),
})
