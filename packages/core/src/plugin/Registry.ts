/** Owns the loaded plugins: what they offer by name, and the delivery of events to their observers. */

import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { PluginError } from "../domain/errors.ts"
import type { Loop } from "../domain/loop.ts"
import { oneLine } from "../domain/text.ts"
import { Redaction } from "../services/Redaction.ts"
import { sameName } from "../words/errors/plugins.ts"
import { languageOf } from "../words/language.ts"
import { observerWords } from "../words/observers.ts"
import type { Agent } from "./agent.ts"
import { call } from "./call.ts"
import type { Ecosystem } from "./ecosystem.ts"
import type { Examiner } from "./examiner.ts"
import type { Awaitable, Lang } from "./exec.ts"
import type { Format } from "./format.ts"
import type { PlanReader } from "./plan-reader.ts"
import type { LoopEvent, Plugin, Report } from "./plugin.ts"
import type { Runner } from "./runner.ts"
import type { Source } from "./source.ts"

type Unstamped<E> = E extends unknown ? Omit<E, "loopId" | "at"> : never

/** A loop, or only the ID of a plan. */
type Subject = Pick<Loop, "id"> & Partial<Pick<Loop, "contract">>

interface RegistryService {
  readonly plugins: readonly Plugin[]
  readonly sources: readonly Source[]
  readonly examiners: readonly Examiner[]
  readonly reports: readonly Report[]
  readonly agents: readonly Agent[]
  readonly ecosystems: readonly Ecosystem[]
  readonly formats: readonly Format[]
  /** The last plugin's first. */
  readonly plans: readonly PlanReader[]
  /** Those of all the ecosystems. */
  readonly runners: readonly Runner[]
  readonly emit: (loop: Subject, event: Unstamped<LoopEvent>) => Effect.Effect<void>
  readonly tell: (loop: Subject, level: "info" | "warning", text: string) => Effect.Effect<void>
}

const OBSERVER_SECONDS = 10

/** All of one kind that the plugins offer. Two with one name are an error. */
export const offered = <A extends { readonly name: string }>(
  plugins: readonly Plugin[],
  kind: string,
  pick: (plugin: Plugin) => readonly A[] | undefined,
): Effect.Effect<A[], PluginError> => {
  const all = plugins.flatMap((plugin) => (pick(plugin) ?? []).map((item) => ({ item, owner: plugin.name })))
  const [name = "", clash] = [...Map.groupBy(all, ({ item }) => item.name)].find(([, same]) => same.length > 1) ?? []
  if (!clash) return Effect.succeed(all.map(({ item }) => item))
  const owners = clash.map(({ owner }) => owner)
  return Effect.fail(new PluginError(sameName(kind, name, owners)))
}

/** What the observer still has to do, if anything. If it throws, that is a failure. */
const deliver = (plugin: Plugin, event: LoopEvent): Awaitable<unknown> => {
  try {
    return plugin.onEvent?.(event)
  } catch (cause) {
    return Effect.die(cause)
  }
}

const make = Effect.fnUntraced(function* (
  plugins: readonly Plugin[],
  ownObservers: readonly Plugin[],
): Effect.fn.Return<RegistryService, PluginError, Redaction> {
  const { mask } = yield* Redaction
  const listening = new Set([...ownObservers, ...plugins].filter((plugin) => plugin.onEvent))
  const warned = new Set<Plugin>()

  const tell: RegistryService["tell"] = (loop, level, text) => emit(loop, { type: "notice", level, text: mask(text) })

  const inTime = (plugin: Plugin, pending: Awaitable<unknown>, lang: Lang): Effect.Effect<unknown, string> =>
    call(() => pending).pipe(
      Effect.timeoutOrElse({
        duration: `${OBSERVER_SECONDS} seconds`,
        orElse: () => {
          listening.delete(plugin)
          return Effect.fail(observerWords(lang).onEventTooSlow(OBSERVER_SECONDS))
        },
      }),
    )

  const warnOnce = (plugin: Plugin, loop: Subject, lang: Lang, message: string): Effect.Effect<void> => {
    if (warned.has(plugin)) return Effect.void
    warned.add(plugin)
    return tell(loop, "warning", observerWords(lang).onEventFailed(plugin.name, oneLine(message)))
  }

  const emit: RegistryService["emit"] = Effect.fnUntraced(function* (loop: Subject, event: Unstamped<LoopEvent>) {
    const stamped: LoopEvent = { ...event, loopId: loop.id, at: new Date().toISOString() }
    const lang = loop.contract?.lang ?? languageOf("", process.env)
    for (const plugin of [...listening]) {
      const pending = deliver(plugin, stamped)
      // Most observers are done when they return, and need no timer.
      if (pending === undefined) continue
      yield* Effect.catch(inTime(plugin, pending, lang), (message) => warnOnce(plugin, loop, lang, message))
    }
  })

  const ecosystems = yield* offered(plugins, "ecosystems", (plugin) => plugin.ecosystems)
  return Registry.of({
    plugins,
    sources: yield* offered(plugins, "sources", (plugin) => plugin.sources),
    examiners: yield* offered(plugins, "examiners", (plugin) => plugin.examiners),
    reports: yield* offered(plugins, "reports", (plugin) => plugin.reports),
    agents: yield* offered(plugins, "agents", (plugin) => plugin.agents),
    formats: yield* offered(plugins, "formats", (plugin) => plugin.formats),
    ecosystems,
    plans: yield* offered(plugins.toReversed(), "plans", (plugin) => plugin.plans),
    runners: ecosystems.flatMap(({ runners }) => runners ?? []),
    emit,
    tell,
  })
})

export class Registry extends Context.Service<Registry, RegistryService>()("hermes-loop/Registry") {
  /** `ownObservers` are the core's: they hear the events, and are not listed among the plugins. */
  static readonly layer = (
    plugins: readonly Plugin[],
    ownObservers: readonly Plugin[] = [],
  ): Layer.Layer<Registry, PluginError, Redaction> => Layer.effect(Registry, make(plugins, ownObservers))
}
