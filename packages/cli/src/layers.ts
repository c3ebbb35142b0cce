/** Loads a call's config and plugins, and gives it the services with those and with the terminal. */
import { resolve } from "node:path"
import type { Contract } from "@hermes-loop/core/domain/contract.ts"
import type { Loop } from "@hermes-loop/core/domain/loop.ts"
import { someOf } from "@hermes-loop/core/domain/text.ts"
import type { Lang } from "@hermes-loop/core/plugin/exec.ts"
import { brokenPins } from "@hermes-loop/core/plugin/pins.ts"
import type { Plugin } from "@hermes-loop/core/plugin/plugin.ts"
import { Storage } from "@hermes-loop/core/services/Storage.ts"
import { messages } from "@hermes-loop/core/words/messages.ts"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { loadConfig, loadPlugin } from "./config/load.ts"
import { pin } from "./config/pins.ts"
import type { LoadedConfig } from "./config/schema.ts"
import type { InProject } from "./project.ts"
import { servicesFor, type Working } from "./services.ts"
import { inLanguage } from "./terminal/language.ts"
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
  const remedy = ending
    ? undefined
    : inLanguage([
        "A person accepts it with `hermes-loop resume --reload-config`.",
        "사용자가 `hermes-loop resume --reload-config`로 받아들일 수 있습니다.",
      ])
  complain("warning", { message: messages(contract.lang).refusal.config(someOf(changed)), remedy })
  return withoutExtensions(contract.pinned)
})

export interface Setup {
  readonly extensions: Extensions
  readonly lang: Lang
  readonly mode: Mode
}

export interface Workbench {
  readonly screen: Screen
  readonly provide: <A, E, R>(program: Effect.Effect<A, E, R>) => Effect.Effect<A, E, Exclude<R, Working>>
}

export const workbench = Effect.fnUntraced(function* ({
  extensions: { config, plugins },
  lang,
  mode,
}: Setup): InProject<Workbench> {
  const { site } = yield* Storage
  const screen = yield* openScreen(mode, site.store, lang)
  const template = config.reportTemplate && resolve(site.project, config.reportTemplate)
  const services = yield* Layer.build(
    servicesFor({ plugins, observer: screen.plugin, reports: config.reports, template }),
  )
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
