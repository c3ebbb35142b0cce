/** Loads a call's config and plugins, and gives it the services with those and with the terminal. */

import { resolve } from "node:path"
import { type Found, isPlan, langOf } from "@hermes-loop/core/operations/find.ts"
import { type Pins, pinnedCodeOf } from "@hermes-loop/core/operations/pins.ts"
import { currentSite } from "@hermes-loop/core/operations/project.ts"
import type { Working } from "@hermes-loop/core/operations/services.ts"
import { someOf } from "@hermes-loop/core/operations/text.ts"
import type { Lang } from "@hermes-loop/core/plugin/exec.ts"
import type { Plugin } from "@hermes-loop/core/plugin/plugin.ts"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { loadConfig, loadPlugin } from "./config/load.ts"
import { pin } from "./config/pins.ts"
import type { LoadedConfig } from "./config/schema.ts"
import type { InProject } from "./project.ts"
import { servicesFor } from "./services.ts"
import { complain } from "./terminal/output.ts"
import { type Mode, openScreen, type Screen } from "./terminal/screen.ts"
import { changedCodeNotLoaded } from "./words/errors/config.ts"

export interface Extensions {
  readonly config: LoadedConfig
  readonly plugins: readonly Plugin[]
  readonly pinned: Pins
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

export const withoutExtensions = (pinned: Pins): Extensions => ({ config: {}, plugins: [], pinned })

/** What a loop or a plan began with. Code that has changed since is not loaded, and the gate will say so. */
export const extensionsOf = Effect.fnUntraced(function* (root: string, found: Found): InProject<Extensions> {
  const { plugins, pinned, changed } = yield* pinnedCodeOf(found)
  if (changed.length === 0) return { ...(yield* loadExtensions(root, found.project, plugins)), pinned }
  if (!isPlan(found)) complain("warning", changedCodeNotLoaded(someOf(changed), found.ending !== null))
  return withoutExtensions(pinned)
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
  const site = yield* currentSite
  const screen = yield* openScreen(mode, site.store, lang)
  const template = config.reportTemplate && resolve(site.project, config.reportTemplate)
  const services = yield* Layer.build(
    servicesFor({ plugins, observer: screen.plugin, reports: config.reports, template }),
  )
  return { screen, provide: Effect.provideContext(services) }
})

/** The services for a loop or a plan that exists. A plugin that no longer loads fails a plan's checks, and not the command. */
export const workbenchFor = Effect.fnUntraced(function* (
  root: string,
  found: Found,
  mode: Mode,
  { evenIfBroken = isPlan(found) } = {},
): InProject<Workbench> {
  const loading = extensionsOf(root, found)
  const extensions = yield* evenIfBroken ? Effect.orElseSucceed(loading, () => withoutExtensions({})) : loading
  return yield* workbench({ extensions, lang: langOf(found), mode })
})
