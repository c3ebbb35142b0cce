/** One round: every source once, in one place, with commands shared between them. */

import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { callFor } from "../../plugin/call.ts"
import type { CheckContext, Found, Work } from "../../plugin/check-context.ts"
import { EvidenceSchema } from "../../plugin/schemas.ts"
import type { Evidence, Source } from "../../plugin/source.ts"
import { agentsForCheck } from "../agents/ask.ts"
import type { Caller } from "../agents/call.ts"
import { type Place, Shell } from "../Shell.ts"
import { redirected, type SharedRun, sharing } from "./commands.ts"

export interface Round {
  /** The part of `ctx` that is the same for every source. */
  readonly common: Work & Found & Pick<CheckContext, "formats" | "runners">
  readonly place: Place
  /** In a scratch checkout: the folder that it stands for, which commands must not reach. */
  readonly standsFor?: string
  readonly changedFiles: () => readonly string[]
  readonly baseline: (name: string) => CheckContext["baseline"]
  readonly earlier: (name: string) => CheckContext["earlier"]
  readonly timeout: { readonly seconds: number; readonly summary: string }
  /** On whose behalf the sources ask agents and spend. */
  readonly caller: Caller
}

export interface Outcome {
  readonly source: Source
  readonly evidence: Evidence
  readonly trouble: "timeout" | "not-found" | null
  /** How long it took, from the start of any run that it shared. */
  readonly seconds: number
}

/** Neighbours that are all safe to run side by side form one batch. */
const batches = (sources: readonly Source[]): Source[][] =>
  sources.reduce<Source[][]>((all, source) => {
    const last = all.at(-1)
    if (source.parallel && last?.[0]?.parallel) last.push(source)
    else all.push([source])
    return all
  }, [])

/** A pass that lists a failing test contradicts itself, and the test is believed. */
const consistent = (evidence: Evidence): Evidence =>
  evidence.status === "pass" && evidence.tests?.some((test) => test.status === "fail")
    ? { ...evidence, status: "fail" }
    : evidence

export const runRound = Effect.fnUntraced(function* (
  sources: readonly Source[],
  round: Round,
  around: (source: Source, run: Effect.Effect<Outcome>) => Effect.Effect<Outcome> = (_, run) => run,
): Effect.fn.Return<Outcome[], never, Shell | Scope.Scope> {
  const shell = yield* Shell
  const tmp = yield* shell.folder
  const runs: SharedRun[] = []
  let changedFiles: readonly string[] | undefined

  const runSource = Effect.fnUntraced(function* (source: Source) {
    const { place, standsFor, common } = round
    const session = yield* shell.session(place, { spool: tmp })
    const { cwd } = place
    const { ask, spent } = yield* Effect.provideService(agentsForCheck(round.caller, place), Shell, shell)
    const shared = sharing(runs, source, redirected(session.exec, standsFor, cwd))
    let trouble: Outcome["trouble"] = null
    let startedAt = yield* Clock.currentTimeMillis
    const context: CheckContext = {
      ...common,
      cwd,
      ask,
      spent,
      signal: session.signal,
      spawn: redirected(session.spawn, standsFor, cwd),
      exec: async (command, options) => {
        const result = await shared(command, options)
        if (result.exitCode === 126 || result.exitCode === 127) trouble = "not-found"
        startedAt = Math.min(startedAt, result.startedAt)
        return result
      },
      get changedFiles() {
        changedFiles ??= round.changedFiles()
        return changedFiles
      },
      get baseline() {
        return round.baseline(source.name)
      },
      get earlier() {
        return round.earlier(source.name)
      },
      get tmp() {
        return tmp()
      },
    }
    const timeOut = (): Effect.Effect<never, string> => {
      trouble = "timeout"
      return Effect.fail(round.timeout.summary)
    }
    const evidence = yield* callFor(EvidenceSchema, () => source.check(context)).pipe(
      Effect.timeoutOrElse({ duration: round.timeout.seconds * 1000, orElse: timeOut }),
      Effect.match({ onSuccess: consistent, onFailure: (summary): Evidence => ({ status: "error", summary }) }),
    )
    if (evidence.unstartable) trouble = "not-found"
    const seconds = ((yield* Clock.currentTimeMillis) - startedAt) / 1000
    return { source, evidence, trouble: evidence.status === "pass" ? null : trouble, seconds } satisfies Outcome
  }, Effect.scoped)

  const outcomes = yield* Effect.forEach(batches(sources), (batch) =>
    Effect.forEach(batch, (source) => around(source, runSource(source)), { concurrency: 8 }),
  )
  return outcomes.flat()
}, Effect.scoped)
