import { PluginSchema } from "@hermes-loop/core/plugin/plugin-schema.ts"
import * as Schema from "effect/Schema"
import { FLAGS, type Flags } from "../args/flags.ts"

const optional = Schema.optional
const OneOrMany = optional(Schema.ArrayEnsure(Schema.String))
const like = <Name extends keyof typeof FLAGS>(name: Name): Schema.optional<(typeof FLAGS)[Name]["schema"]> =>
  optional(FLAGS[name].schema)

/** The keys of `Config`. A test keeps the two alike. */
export const ConfigSchema = Schema.Struct({
  plugins: optional(Schema.Array(PluginSchema)),
  conditions: OneOrMany,
  verify: OneOrMany,
  lint: like("lint"),
  coverage: like("coverage"),
  holdout: OneOrMany,
  final: OneOrMany,
  review: like("review"),
  reviewModel: like("reviewModel"),
  reviewCmd: like("reviewCmd"),
  testFiles: OneOrMany,
  codeFiles: OneOrMany,
  protect: OneOrMany,
  allowTestChanges: OneOrMany,
  requireProof: like("requireProof"),
  allowFailing: like("allowFailing"),
  detect: optional(Schema.Boolean),
  checkTimeout: like("checkTimeout"),
  maxIter: like("maxIter"),
  noProgressLimit: like("noProgressLimit"),
  lang: like("lang"),
  agent: like("agent"),
  agentCmd: like("agentCmd"),
  acp: like("acp"),
  permissions: like("permissions"),
  idleTimeout: like("idleTimeout"),
  model: like("model"),
  allow: OneOrMany,
  iterTimeout: like("iterTimeout"),
  maxTime: like("maxTime"),
  maxCost: like("maxCost"),
  maxTokens: like("maxTokens"),
  rollback: like("rollback"),
  worktree: like("worktree"),
  setup: like("setup"),
  notify: like("notify"),
  reports: OneOrMany,
  reportTemplate: optional(Schema.String),
})

export type LoadedConfig = typeof ConfigSchema.Type

/** Flags first, then the config. Naming an agent either way replaces the config's choice. */
export const withConfig = (flags: Flags, config: LoadedConfig): Flags => {
  const { plugins: _, reports: __, reportTemplate: ___, conditions, detect, agent, agentCmd, model, ...same } = config
  const chosen =
    flags.agentCmd !== undefined || (flags.agent !== undefined && flags.agent !== agent)
      ? {}
      : { agent, agentCmd, model }
  return { ...same, ...chosen, condition: conditions, noDetect: detect === false, ...flags }
}
