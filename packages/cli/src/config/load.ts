import { existsSync } from "node:fs"
import { join } from "node:path"
import { messageOf, PluginError } from "@hermes-loop/core/domain/errors.ts"
import { call, describeIssue, describeThrown } from "@hermes-loop/core/plugin/call.ts"
import type { Plugin } from "@hermes-loop/core/plugin/plugin.ts"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import type { Bilingual } from "../terminal/language.ts"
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
    Effect.mapError(
      (cause) =>
        new PluginError({
          message: `${label} cannot be loaded: ${cause}`,
          remedy: "Mend it, or install what it imports.",
          ko: {
            message: `${label}을(를) 불러올 수 없습니다: ${cause}`,
            remedy: "고치거나, 그것이 import하는 것을 설치하세요.",
          },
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
      ko: {
        message: `${name}이(가) 객체를 내보내지 않습니다.`,
        remedy: "이렇게 끝내세요: export default defineConfig({ … })",
      },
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
          ko: {
            message: `${name}: ${describeIssue(error)}`,
            remedy: `쓸 수 있는 키: ${Object.keys(ConfigSchema.fields).join(", ")}`,
          },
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
  const refuse = ([problem, koProblem]: Bilingual, [remedy, koRemedy]: Bilingual): PluginError =>
    new PluginError({
      message: `The plugin ${spec} ${problem}.`,
      remedy,
      ko: { message: `플러그인 ${spec}: ${koProblem}`, remedy: koRemedy },
    })
  if (!file)
    return yield* refuse(
      ["was not found", "찾을 수 없습니다."],
      [
        "Give the path of a file, or install the package in the project.",
        "파일 경로를 주거나, 프로젝트에 그 패키지를 설치하세요.",
      ],
    )
  const exports = yield* importFile(root, file, spec)
  const chosen =
    exports.default ?? Object.values(exports).filter((value) => Predicate.isObject(value) && "name" in value)
  const made = yield* Effect.mapError(
    call(() => (Predicate.isFunction(chosen) ? chosen() : chosen)),
    (cause) =>
      refuse(
        [`failed: ${cause}`, `실패했습니다: ${cause}`],
        ["Mend it, or list it with its options in the config.", "고치거나, 옵션과 함께 설정 파일에 적으세요."],
      ),
  )
  const all: unknown[] = [made].flat()
  if (all.length === 0)
    return yield* refuse(
      ["exports no plugin", "내보내는 플러그인이 없습니다."],
      ["End it with: export default definePlugin({ … })", "이렇게 끝내세요: export default definePlugin({ … })"],
    )
  return yield* Effect.forEach(all, (plugin) => checkPlugin(plugin, spec))
})
