/** One round: every source once, in one place, with commands shared between them. */

import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { messages } from "../../domain/messages.ts"
import { callFor } from "../../plugin/call.ts"
import type { Exec, ExecResult, Lang, SpawnOptions } from "../../plugin/exec.ts"
import { EvidenceSchema } from "../../plugin/schemas.ts"
import type { CheckContext, Evidence, Source } from "../../plugin/source.ts"
import { type Place, Shell } from "../Shell.ts"
import { refuseUnknown } from "../shell/options.ts"

export interface Round extends Pick<CheckContext, "changedLines"> {
  readonly changedFiles: () => readonly string[]
  readonly place: Place
  /** In a scratch checkout: the folder that it stands for, which commands must not reach. */
  readonly standsFor?: string
  readonly baseline: (name: string) => Evidence | undefined
  readonly timeoutSeconds: number
  readonly lang: Lang
}

export interface Outcome {
  readonly source: Source
  readonly evidence: Evidence
  readonly trouble: "timeout" | "not-found" | null
  /** How long it took, from the start of any run that it shared. */
  readonly seconds: number
}

interface SharedRun {
  readonly command: string
  readonly options: string | undefined
  readonly result: Promise<ExecResult>
  readonly takenBy: Set<Source>
}

/** A source that repeats a command means to run it again, so it takes each run once at most. */
const sharing =
  (runs: SharedRun[], source: Source, exec: Exec): Exec =>
  (command, options) => {
    if (options?.onLine || options?.onErrorLine || options?.stdin !== undefined) return exec(command, options)
    refuseUnknown("exec", options ?? {})
    const key = JSON.stringify([options?.shareAs ?? command, options?.cwd])
    const variant = options?.env || options?.shareAs ? JSON.stringify([command, options.env]) : undefined
    const earlier = runs.find(
      (run) => run.command === key && !run.takenBy.has(source) && (variant === undefined || variant === run.options),
    )
    earlier?.takenBy.add(source)
    if (earlier) return earlier.result
    const result = exec(command, options)
    runs.push({ command: key, options: variant, result, takenBy: new Set([source]) })
    return result
  }

const redirected = <Options extends SpawnOptions, A>(
  run: (command: string | readonly string[], options?: Options) => A,
  { standsFor, place }: Round,
): typeof run => {
  if (!standsFor) return run
  const folder = new RegExp(`${RegExp.escape(standsFor)}(?![\\w.-])`, "g")
  const move = (text: string): string => text.replace(folder, () => place.cwd)
  return (command, options) =>
    run(
      typeof command === "string" ? move(command) : command.map(move),
      options?.cwd ? { ...options, cwd: move(options.cwd) } : options,
    )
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
    const session = yield* shell.session(round.place, { spool: tmp })
    const shared = sharing(runs, source, redirected(session.exec, round))
    let trouble: Outcome["trouble"] = null
    let startedAt = yield* Clock.currentTimeMillis
    const context: CheckContext = {
      cwd: round.place.cwd,
      signal: session.signal,
      spawn: redirected(session.spawn, round),
      changedLines: round.changedLines,
      lang: round.lang,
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
      get tmp() {
        return tmp()
      },
    }
    const timeOut = (): Effect.Effect<never, string> => {
      trouble = "timeout"
      return Effect.fail(messages(round.lang).checkTimedOut(round.timeoutSeconds))
    }
    const evidence = yield* callFor(EvidenceSchema, () => source.check(context)).pipe(
      Effect.timeoutOrElse({ duration: round.timeoutSeconds * 1000, orElse: timeOut }),
      Effect.match({ onSuccess: consistent, onFailure: (summary): Evidence => ({ status: "error", summary }) }),
    )
    const seconds = ((yield* Clock.currentTimeMillis) - startedAt) / 1000
    return { source, evidence, trouble: evidence.status === "pass" ? null : trouble, seconds } satisfies Outcome
  }, Effect.scoped)

  const outcomes = yield* Effect.forEach(batches(sources), (batch) =>
    Effect.forEach(batch, (source) => around(source, runSource(source)), { concurrency: 8 }),
  )
  return outcomes.flat()
}, Effect.scoped)
