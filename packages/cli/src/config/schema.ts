import { Settings } from "@hermes-loop/core/plugin/config.ts"
import { PluginSchema } from "@hermes-loop/core/plugin/plugin-schema.ts"
import * as Schema from "effect/Schema"
import type { Flags } from "../args/flags.ts"

export const ConfigSchema = Schema.Struct({ plugins: Schema.optional(Schema.Array(PluginSchema)), ...Settings.fields })

export type LoadedConfig = typeof ConfigSchema.Type

/** Flags first, then the config. Naming an agent, a reviewer or an examiner in any way replaces the config's choice. */
export const withConfig = (flags: Flags, config: LoadedConfig): Flags => {
  const {
    plugins: _,
    reports: __,
    reportTemplate: ___,
    conditions,
    detect,
    agent,
    agentCmd,
    acp,
    model,
    review,
    reviewModel,
    reviewCmd,
    exam,
    examModel,
    examCmd,
    ...same
  } = config
  const chosen =
    (flags.agentCmd ?? flags.acp) !== undefined || (flags.agent !== undefined && flags.agent !== agent)
      ? {}
      : { agent, agentCmd, acp, model }
  const reviewer =
    flags.reviewCmd === undefined && (flags.review ?? review) === review ? { review, reviewModel, reviewCmd } : {}
  const examiner = flags.examCmd === undefined && (flags.exam ?? exam) === exam ? { exam, examModel, examCmd } : {}
  return { ...same, ...chosen, ...reviewer, ...examiner, condition: conditions, noDetect: detect === false, ...flags }
}
