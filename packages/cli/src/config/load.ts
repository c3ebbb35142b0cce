import { existsSync } from "node:fs"
import { join } from "node:path"
import { messageOf, PluginError } from "@hermes-loop/core/operations/errors.ts"
import { call, describeIssue, describeThrown } from "@hermes-loop/core/plugin/call.ts"
import type { Plugin } from "@hermes-loop/core/plugin/plugin.ts"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import {
  badConfig,
  cannotBeLoaded,
  noPluginExported,
  notAnObject,
  pluginFailed,
  pluginNotFound,
} from "../words/errors/config.ts"
import { checkPlugin } from "./check-plugin.ts"
import { prepareHost } from "./host.ts"
import { CONFIG_NAMES, resolveFrom } from "./pins.ts"
import { ConfigSchema, type LoadedConfig } from "./schema.ts"

type Loaded<A> = Effect.Effect<A, PluginError>

const placeOf = (cause: unknown): string => {
  const first = cause instanceof AggregateError ? cause.errors[0] : cause
  const position = Predicate.hasProperty(first, "position") ? first.position : undefined
  return Predicate.isObject(position) && position.file ? ` (${position.file}:${position.line})` : ""
}

const importFile = (root: string, file: string, label: string): Loaded<Record<string, unknown>> =>
  Effect.tryPromise({
    try: (): Promise<Record<string, unknown>> => {
      prepareHost(root)
      return import(file)
    },
    catch: (cause) => (placeOf(cause) ? messageOf(cause) + placeOf(cause) : describeThrown(cause)),
  }).pipe(
    Effect.timeoutOrElse({ duration: "30 seconds", orElse: () => Effect.fail("it took over 30 seconds") }),
    Effect.mapError((cause) => new PluginError(cannotBeLoaded(label, cause))),
  )

export const configFile = (project: string): string | undefined =>
  CONFIG_NAMES.find((name) => existsSync(join(project, name)))

export const loadConfig = Effect.fnUntraced(function* (
  root: string,
  project: string,
): Effect.fn.Return<LoadedConfig, PluginError> {
  const name = configFile(project)
  if (!name) return {}
  const { default: value } = yield* importFile(root, join(project, name), name)
  if (!Predicate.isObject(value)) {
    return yield* new PluginError(notAnObject(name))
  }
  const listed = Array.isArray(value.plugins) ? value.plugins : []
  const plugins = yield* Effect.forEach(listed, (plugin, index) => checkPlugin(plugin, `${name}: plugins[${index}]`))
  const config = yield* Schema.decodeUnknownEffect(ConfigSchema)(value, { onExcessProperty: "error" }).pipe(
    Effect.mapError(
      (error) => new PluginError(badConfig(name, describeIssue(error), Object.keys(ConfigSchema.fields).join(", "))),
    ),
  )
  return { ...config, plugins }
})

/** The default export (a plugin, a list of them, or a function that gives either), else every export that is one. */
export const loadPlugin = Effect.fnUntraced(function* (
  root: string,
  project: string,
  spec: string,
): Effect.fn.Return<Plugin[], PluginError> {
  const file = resolveFrom(spec, project)
  if (!file) return yield* new PluginError(pluginNotFound(spec))
  const exports = yield* importFile(root, file, spec)
  const chosen =
    exports.default ?? Object.values(exports).filter((value) => Predicate.isObject(value) && "name" in value)
  const made = yield* Effect.mapError(
    call(() => (Predicate.isFunction(chosen) ? chosen() : chosen)),
    (cause) => new PluginError(pluginFailed(spec, cause)),
  )
  const all: unknown[] = [made].flat()
  if (all.length === 0) return yield* new PluginError(noPluginExported(spec))
  return yield* Effect.forEach(all, (plugin) => checkPlugin(plugin, spec))
})
