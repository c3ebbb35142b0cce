/** `hermes-loop/testing`: for plugin authors. */
import { join } from "node:path"
import * as Effect from "effect/Effect"
import { PluginError } from "./domain/errors.ts"
import { Shell } from "./services/Shell.ts"
import { runRound } from "./services/verification/round.ts"
import type * as Public from "./testing.public.d.ts"

export const runSource: typeof Public.runSource = (subject, options = {}) =>
  Effect.gen(function* () {
    const offered = "check" in subject ? [subject] : (subject.sources ?? [])
    const chosen = offered.filter((source) => options.source === undefined || source.name === options.source)
    const cwd = options.cwd ?? (yield* (yield* Shell).folder)()
    for (const [path, text] of Object.entries(options.files ?? {})) {
      yield* Effect.promise(() => Bun.write(join(cwd, path), text))
    }
    const [outcome] = yield* runRound(chosen.length === 1 ? chosen : [], {
      place: { cwd },
      baseline: () => options.baseline,
      changedFiles: () => options.changedFiles ?? Object.keys(options.changedLines ?? {}),
      changedLines: async () => options.changedLines ?? {},
      timeoutSeconds: options.timeoutSeconds ?? 600,
      lang: options.lang ?? "en",
    })
    if (outcome) return outcome.evidence
    const remedy = "Name one with the `source` option."
    const names = offered.map((source) => source.name).join(", ") || "none"
    return yield* new PluginError({ message: `${subject.name} has these sources: ${names}. ${remedy}`, remedy })
  }).pipe(Effect.scoped, Effect.provide(Shell.layer), Effect.runPromise)
