/** The one place that builds the loop's services, from the built-ins, the config and `--plugin`. */
import { resolve } from "node:path"
import * as BunFileSystem from "@effect/platform-bun/BunFileSystem"
import type { Contract } from "@hermes-loop/core/domain/contract.ts"
import type { Loop } from "@hermes-loop/core/domain/loop.ts"
import { messages } from "@hermes-loop/core/domain/messages.ts"
import { someOf } from "@hermes-loop/core/domain/text.ts"
import { brokenPins } from "@hermes-loop/core/plugin/pins.ts"
import type { Services } from "@hermes-loop/core/services/program.ts"
import { agents } from "@hermes-loop/plugins/agents/index.ts"
import { reports } from "@hermes-loop/plugins/reports/index.ts"
import { toolchain } from "@hermes-loop/plugins/toolchain/index.ts"
import type * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Lang, Plugin } from "hermes-loop"
import { Git, GoalFile, Registry, Reporting, Shell, Storage, Toolchain, Verification } from "hermes-loop/core"
import { loadConfig, loadPlugin } from "./config/load.ts"
import { pin } from "./config/pins.ts"
import type { LoadedConfig } from "./config/schema.ts"
import type { InProject, Project } from "./project.ts"
import { complain } from "./terminal/output.ts"
import { type Mode, openScreen, type Screen } from "./terminal/screen.ts"

export interface Extensions {
  readonly config: LoadedConfig
  readonly plugins: readonly Plugin[]
  readonly pinned: Contract["pinned"]
}

/** Loads the config and these plugins as they are now, and pins their code. */
export const loadExtensions = Effect.fnUntraced(function* (
  root: string,
  project: string,
  specs: readonly string[],
): InProject<Extensions> {
  const pinned = pin(project, specs)
  const load = Effect.all([loadConfig(root, project), Effect.forEach(specs, (spec) => loadPlugin(root, project, spec))])
  // A config reads its project by relative paths, wherever the call came from.
  const from = process.cwd()
  process.chdir(project)
  const [config, named] = yield* Effect.ensuring(
    load,
    Effect.sync(() => process.chdir(from)),
  )
  return { config, pinned, plugins: [...new Set([...(config.plugins ?? []), ...named.flat()])] }
})

export const withoutExtensions = (pinned: Contract["pinned"]): Extensions => ({ config: {}, plugins: [], pinned })

/** What a loop began with. Code that has changed since is not loaded, and the gate will say so. */
export const extensionsOf = Effect.fnUntraced(function* (
  root: string,
  { contract, project, ending }: Loop,
): InProject<Extensions> {
  const changed = brokenPins(contract.pinned, project)
  if (changed.length === 0)
    return { ...(yield* loadExtensions(root, project, contract.plugins)), pinned: contract.pinned }
  const remedy = ending ? undefined : "A person accepts it with `hermes-loop resume --reload-config`."
  complain("warning", { message: messages(contract.lang).refusal.config(someOf(changed)), remedy })
  return withoutExtensions(contract.pinned)
})

export interface Setup {
  readonly extensions: Extensions
  readonly lang: Lang
  readonly mode: Mode
  readonly agentCmd?: string | null
}

export interface Workbench {
  readonly screen: Screen
  readonly provide: <A, E, R>(
    program: Effect.Effect<A, E, R>,
  ) => Effect.Effect<A, E, Exclude<R, Exclude<Services, Project>>>
}

export const workbench = Effect.fnUntraced(function* ({
  extensions: { config, plugins },
  lang,
  mode,
}: Setup): InProject<Workbench> {
  const { site } = yield* Storage
  const screen = yield* openScreen(mode, site.store, lang)
  const template = config.reportTemplate && resolve(site.project, config.reportTemplate)
  const base = Layer.mergeAll(
    Registry.layer([screen.plugin, agents, reports({ template }), ...plugins]),
    Layer.succeed(Toolchain, toolchain),
    Shell.layer,
    BunFileSystem.layer,
  )
  const services: Context.Context<Exclude<Services, Project>> = yield* Layer.mergeAll(
    Verification.layer,
    Reporting.layer(config.reports),
  ).pipe(Layer.provideMerge(Layer.mergeAll(Git.layer, GoalFile.layer)), Layer.provideMerge(base), Layer.build)
  return { screen, provide: Effect.provideContext(services) }
})

/** The services for a loop that exists. */
export const workbenchFor = Effect.fnUntraced(function* (
  root: string,
  loop: Loop,
  mode: Mode = "progress",
): InProject<Workbench> {
  return yield* workbench({ extensions: yield* extensionsOf(root, loop), lang: loop.contract.lang, mode })
})
