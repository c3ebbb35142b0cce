import { PluginError } from "@hermes-loop/core/operations/errors.ts"
import { describeIssue } from "@hermes-loop/core/plugin/call.ts"
import type { Plugin } from "@hermes-loop/core/plugin/plugin.ts"
import { PluginSchema } from "@hermes-loop/core/plugin/plugin-schema.ts"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { notAPlugin } from "../words/errors/config.ts"

/** Decoding only checks: a plugin is used as it was written, with its getters and its `this`. */
export const checkPlugin = (value: unknown, where: string): Effect.Effect<Plugin, PluginError> =>
  Schema.decodeUnknownEffect(PluginSchema)(value, { onExcessProperty: "error" }).pipe(
    Effect.as(value as Plugin),
    Effect.mapError((error) => {
      const name = Predicate.hasProperty(value, "name") && value.name ? `"${value.name}"` : undefined
      const uncalled = Predicate.isFunction(value)
      return new PluginError(notAPlugin(where, name, describeIssue(error), uncalled))
    }),
  )
