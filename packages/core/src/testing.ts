/** `hermes-loop/testing`: for plugin authors. */

import { join } from "node:path"
import * as Effect from "effect/Effect"
import { PluginError } from "./domain/errors.ts"
import { unique } from "./domain/text.ts"
import type { Usage } from "./plugin/agent.ts"
import type { Plugin } from "./plugin/plugin.ts"
import type { RunSourceOptions } from "./plugin/testing.ts"
import { Shell } from "./services/Shell.ts"
import { type Round, runRound } from "./services/verification/round.ts"
import type * as Public from "./testing.public.d.ts"
import { whichSource } from "./words/errors/plugins.ts"
import { messages } from "./words/messages.ts"

const roundOf = (plugin: Plugin, cwd: string, options: RunSourceOptions): Round => {
  const { lang = "en", timeoutSeconds: seconds = 600, changedLines = {}, diff = [], before = {} } = options
  const report = (usage: Usage): void => {
    if (usage.tokens !== undefined || usage.costUsd !== undefined) options.spent?.(usage)
  }
  return {
    common: {
      goal: options.goal ?? "",
      conditions: options.conditions ?? [],
      lang,
      baseCommit: options.baseCommit ?? null,
      changedLines: async () => changedLines,
      diff: async () => diff,
      before: async (path) => (Object.hasOwn(before, path) ? before[path] : undefined),
      testChanges: options.testChanges ?? [],
      attention: options.attention ?? [],
      formats: plugin.formats ?? [],
      runners: plugin.ecosystems?.flatMap(({ runners }) => runners ?? []) ?? [],
    },
    place: { cwd },
    prepare: null,
    changedFiles: () => options.changedFiles ?? unique([...Object.keys(changedLines), ...diff.map(({ path }) => path)]),
    baseline: () => options.baseline,
    earlier: () => options.earlier ?? [],
    timeout: { seconds, summary: messages(lang).source.timedOut(seconds) },
    caller: {
      lang,
      agents: [...(options.agents ?? []), ...(plugin.agents ?? [])],
      budget: {},
      count: (total) => Effect.addFinalizer(() => Effect.sync(() => report(total()))),
      onActivity: () => {},
    },
  }
}

export const runSource: typeof Public.runSource = (subject, options = {}) =>
  Effect.gen(function* () {
    const plugin: Plugin = "check" in subject ? { name: subject.name, sources: [subject] } : subject
    const offered = plugin.sources ?? []
    const chosen = offered.filter((source) => options.source === undefined || source.name === options.source)
    const cwd = options.cwd ?? (yield* (yield* Shell).folder)()
    for (const [path, text] of Object.entries(options.files ?? {})) {
      yield* Effect.promise(() => Bun.write(join(cwd, path), text))
    }
    const { outcomes } = yield* runRound(chosen.length === 1 ? chosen : [], roundOf(plugin, cwd, options))
    if (outcomes[0]) return outcomes[0].evidence
    const names = offered.map((source) => source.name).join(", ") || "none"
    return yield* new PluginError(whichSource(subject.name, names))
  }).pipe(Effect.scoped, Effect.provide(Shell.layer), Effect.runPromise)
