import { PluginError } from "@hermes-loop/core/domain/errors.ts"
import { describeIssue } from "@hermes-loop/core/plugin/call.ts"
import type { Plugin } from "@hermes-loop/core/plugin/plugin.ts"
import { PluginSchema } from "@hermes-loop/core/plugin/plugin-schema.ts"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"

const KEYS = "sources, reports, agents, formats, ecosystems, onEvent"

/** Decoding only checks: a plugin is used as it was written, with its getters and its `this`. */
export const checkPlugin = (value: unknown, where: string): Effect.Effect<Plugin, PluginError> =>
  Schema.decodeUnknownEffect(PluginSchema)(value, { onExcessProperty: "error" }).pipe(
    Effect.as(value as Plugin),
    Effect.mapError((error) => {
      const name = Predicate.hasProperty(value, "name") && value.name ? `"${value.name}"` : undefined
      const uncalled = Predicate.isFunction(value)
      return new PluginError({
        message: `${where}${name ? ` (the plugin ${name})` : ""}: ${describeIssue(error)}`,
        remedy: uncalled ? "Call it, as in tests()." : `A plugin is an object with a name, and any of: ${KEYS}.`,
        ko: {
          message: `${where}${name ? ` (플러그인 ${name})` : ""}: ${describeIssue(error)}`,
          remedy: uncalled ? "tests()처럼 호출하세요." : `플러그인은 name과 다음 키를 가질 수 있는 객체입니다: ${KEYS}`,
        },
      })
    }),
  )
