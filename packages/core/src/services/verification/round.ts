/** One round: every source once, in one place, with commands shared between them. */

import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import type * as Scope from "effect/Scope"
import { callFor } from "../../plugin/call.ts"
import type { CheckContext, Found, Work } from "../../plugin/check-context.ts"
import { EvidenceSchema } from "../../plugin/schemas.ts"
import type { Evidence, Source } from "../../plugin/source.ts"
import { agentsForCheck } from "../agents/ask.ts"
import type { Caller } from "../agents/call.ts"
import { type Place, type Session, Shell } from "../Shell.ts"
import type { SandboxPolicy } from "../sandbox/policy.ts"
import { commandsIn, forCommands, type SharedRun, sharing } from "./commands.ts"
import { type Env, prepare, runEnv } from "./prepare.ts"

export interface Round {
  /** The part of `ctx` that is the same for every source. */
  readonly common: Work & Found & Pick<CheckContext, "formats" | "runners">
  readonly place: Place
  /** In a scratch checkout: the folder that it stands for, which commands must not reach. */
  readonly standsFor?: string
  readonly sandbox?: SandboxPolicy
  /** Files outside the project that a sandbox with overlays is to show as missing. */
  readonly without?: readonly string[]
  /** The command that comes before the checks. */
  readonly prepare: string | null
  readonly changedFiles: () => readonly string[]
  readonly baseline: (name: string) => CheckContext["baseline"]
  readonly earlier: (name: string) => CheckContext["earlier"]
  readonly timeout: { readonly seconds: number; readonly summary: string }
  /** On whose behalf the sources ask agents and spend. */
  readonly caller: Caller
}

export interface CheckRun {
  readonly source: Source
  readonly evidence: Evidence
  readonly trouble: "timeout" | "not-found" | null
  /** How long it took, from the start of any run that it shared. */
  readonly seconds: number
  /** False if it did all its work in this process, where no sandbox holds. */
  readonly ranCommands?: boolean
}

export interface RoundResult {
  readonly outcomes: readonly CheckRun[]
  /** Why the outcomes say nothing of the code. */
  readonly failure?: { readonly kind: "sandbox-failed" | "prepare-failed"; readonly detail: string }
  /** The servers that a confined round asked for in vain. */
  readonly reachedFor: readonly string[]
  /** The paths whose changes the sandbox threw away. */
  readonly wrote?: readonly string[]
  /** The servers of the repository's other folders that were used while an unconfined round ran. */
  readonly usedServers?: readonly string[]
}

type Around = (source: Source, run: Effect.Effect<CheckRun>) => Effect.Effect<CheckRun>

interface Opened {
  readonly session: Session
  readonly tmp: () => string
  readonly env: Env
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

const runSources = Effect.fnUntraced(function* (
  sources: readonly Source[],
  round: Round,
  around: Around,
  { session: whole, tmp, env }: Opened,
): Effect.fn.Return<CheckRun[], never, Shell> {
  const shell = yield* Shell
  const shownAt = round.sandbox?.checkout?.shownAt
  const runs: SharedRun[] = []
  let changedFiles: readonly string[] | undefined

  const runSource = Effect.fnUntraced(function* (source: Source) {
    const { place, standsFor, common } = round
    const session = yield* whole.part
    const { cwd } = place
    const { ask, spent } = yield* Effect.provideService(agentsForCheck(round.caller, place), Shell, shell)
    const commands = commandsIn(session, { cwd, env, standsFor, shownAt })
    const shared = sharing(runs, source, commands.exec)
    let ranCommands = false
    let trouble: CheckRun["trouble"] = null
    let startedAt = yield* Clock.currentTimeMillis
    const context: CheckContext = {
      ...common,
      cwd,
      shownAt,
      ask,
      spent,
      signal: session.signal,
      spawn: (command, options) => {
        ranCommands = true
        return commands.spawn(command, options)
      },
      exec: async (command, options) => {
        ranCommands = true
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
    return {
      source,
      evidence,
      trouble: evidence.status === "pass" ? null : trouble,
      seconds,
      ranCommands,
    } satisfies CheckRun
  }, Effect.scoped)

  const outcomes = yield* Effect.forEach(batches(sources), (batch) =>
    Effect.forEach(batch, (source) => around(source, runSource(source)), { concurrency: Math.min(batch.length, 8) }),
  )
  return outcomes.flat()
})

const prepareAndRun = Effect.fnUntraced(function* (
  sources: readonly Source[],
  round: Round,
  around: Around,
  opened: Opened,
): Effect.fn.Return<RoundResult, never, Shell> {
  const { session, tmp } = opened
  const { place, standsFor, sandbox, timeout, common } = round
  const command =
    round.prepare && forCommands({ ...place, standsFor, shownAt: sandbox?.checkout?.shownAt })(round.prepare)
  const prepared = command
    ? yield* Effect.result(
        prepare(session, { command, env: opened.env, tmp: tmp(), seconds: timeout.seconds, lang: common.lang }),
      )
    : Result.succeed(opened.env)
  if (Result.isSuccess(prepared))
    return { outcomes: yield* runSources(sources, round, around, { ...opened, env: prepared.success }), reachedFor: [] }

  const evidence: Evidence = { status: "error", summary: prepared.failure, unstartable: true }
  const outcomes = yield* Effect.forEach(sources, (source) =>
    around(source, Effect.succeed({ source, evidence, trouble: "not-found", seconds: 0 })),
  )
  return { outcomes, failure: { kind: "prepare-failed", detail: prepared.failure }, reachedFor: [] }
})

const sandboxFailed = (detail: string): RoundResult => ({
  outcomes: [],
  failure: { kind: "sandbox-failed", detail },
  reachedFor: [],
})

/** What `--prepare` leaves running ends with the round. */
export const runRound = Effect.fnUntraced(function* (
  sources: readonly Source[],
  round: Round,
  around: Around = (_, run) => run,
): Effect.fn.Return<RoundResult, never, Shell | Scope.Scope> {
  if (sources.length === 0) return { outcomes: [], reachedFor: [] }
  const shell = yield* Shell
  const tmp = yield* shell.folder
  const { place, sandbox } = round
  const runIn = (session: Session): Effect.Effect<RoundResult, never, Shell> =>
    prepareAndRun(sources, round, around, { session, tmp, env: runEnv() })
  if (!sandbox) return yield* runIn(yield* shell.session(place, { spool: tmp }))

  const policy = { ...sandbox, writable: [...sandbox.writable, tmp()] }
  const opened = yield* Effect.result(shell.session(place, { spool: tmp, sandbox: policy }))
  if (Result.isFailure(opened)) return sandboxFailed(opened.failure.reason)
  // Under overlays a removal is thrown away like any other write.
  const { without = [] } = round
  if (sandbox.checkout && without.length > 0)
    yield* Effect.ignore(Effect.tryPromise(() => opened.success.exec(["rm", "-f", "--", ...without])))
  const result = yield* runIn(opened.success)
  const broke = opened.success.sandbox.failure()
  if (broke) return sandboxFailed(broke.reason)
  const { servers, writes } = opened.success.sandbox.attempts()
  return { ...result, reachedFor: servers, wrote: writes }
}, Effect.scoped)
