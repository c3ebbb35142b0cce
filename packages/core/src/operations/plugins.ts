import * as Effect from "effect/Effect"
import { oneLine } from "../domain/text.ts"
import { Registry } from "../plugin/Registry.ts"
import type { Offer } from "./results.ts"

const names = (items: readonly { readonly name: string }[] = []): string[] => items.map(({ name }) => oneLine(name))

/** The loaded plugins, and what each offers. */
export const plugins = (): Effect.Effect<Offer[], never, Registry> =>
  Effect.map(Registry, (registry) =>
    registry.plugins.map((plugin) => ({
      name: oneLine(plugin.name),
      sources: names(plugin.sources),
      reports: names(plugin.reports),
      agents: names(plugin.agents),
      formats: names(plugin.formats),
      ecosystems: names(plugin.ecosystems),
      plans: names(plugin.plans),
      examiners: names(plugin.examiners),
      observes: plugin.onEvent !== undefined,
    })),
  )
