import { existsSync } from "node:fs"
import { join } from "node:path"
import { messageOf, PluginError } from "@hermes-loop/core/domain/errors.ts"
import { call, describeIssue } from "@hermes-loop/core/plugin/call.ts"
import { PluginSchema } from "@hermes-loop/core/plugin/plugin-schema.ts"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import type { Plugin } from "hermes-loop"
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
    catch: (cause) => messageOf(cause) + placeOf(cause),
  }).pipe(
    Effect.timeoutOrElse({ duration: "30 seconds", orElse: () => Effect.fail("it took over 30 seconds") }),
    Effect.mapError(
      (cause) =>
        new PluginError({
          message: `${label} cannot be loaded: ${cause}`,
          remedy: "Mend it, or install what it imports.",
        }),
    ),
  )

const nameOf = (value: unknown): string =>
  Predicate.hasProperty(value, "name") && value.name ? ` (the plugin "${value.name}")` : ""

/** Decoding only checks: a plugin is used as it was written, with its getters and its `this`. */
const checkPlugin = (value: unknown, where: string): Loaded<Plugin> =>
  Schema.decodeUnknownEffect(PluginSchema)(value, { onExcessProperty: "error" }).pipe(
    Effect.as(value as Plugin),
    Effect.mapError(
      (error) =>
        new PluginError({
          message: `${where}${nameOf(value)}: ${describeIssue(error)}`,
          remedy: Predicate.isFunction(value)
            ? "Call it, as in tests()."
            : "A plugin is an object with a name, and any of sources, reports, agents and onEvent.",
        }),
    ),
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
    return yield* new PluginError({
      message: `${name} does not export an object.`,
      remedy: "End it with: export default defineConfig({ … })",
    })
  }
  const listed = Array.isArray(value.plugins) ? value.plugins : []
  const plugins = yield* Effect.forEach(listed, (plugin, index) => checkPlugin(plugin, `${name}: plugins[${index}]`))
  const config = yield* Schema.decodeUnknownEffect(ConfigSchema)(value, { onExcessProperty: "error" }).pipe(
    Effect.mapError(
      (error) =>
        new PluginError({
          message: `${name}: ${describeIssue(error)}`,
          remedy: `The keys are: ${Object.keys(ConfigSchema.fields).join(", ")}.`,
        }),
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
  const refuse = (problem: string, remedy: string): PluginError =>
    new PluginError({ message: `The plugin ${spec} ${problem}.`, remedy })
  if (!file) return yield* refuse("was not found", "Give the path of a file, or install the package in the project.")
  const exports = yield* importFile(root, file, `The plugin ${spec}`)
  const chosen =
    exports.default ?? Object.values(exports).filter((value) => Predicate.isObject(value) && "name" in value)
  const made = yield* Effect.mapError(
    call(() => (Predicate.isFunction(chosen) ? chosen() : chosen)),
    (cause) => refuse(`failed: ${cause}`, "Mend it, or list it with its options in the config."),
  )
  const all: unknown[] = [made].flat()
  if (all.length === 0) return yield* refuse("exports no plugin", "End it with: export default definePlugin({ … })")
  return yield* Effect.forEach(all, (plugin) => checkPlugin(plugin, spec))
})
