/** Owns every check, agent and hook process: none outlives its scope, or this process however that ends. */
import { join } from "node:path"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import { messageOf } from "../domain/errors.ts"
import type { Exec, Spawn, SpawnOptions } from "../plugin/exec.ts"
import { onClose } from "./on-close.ts"
import type { Confinement } from "./sandbox/confine.ts"
import { SandboxFailed, type SandboxPolicy } from "./sandbox/policy.ts"
import { folderIn, refuseUnknown } from "./shell/options.ts"
import { type Prepared, prepare } from "./shell/prepare.ts"
import { markOf, rootsOf } from "./shell/roots.ts"
import { spawn } from "./shell/spawn.ts"
import { type Run, type Supervision, supervise } from "./shell/supervise.ts"
import { type Temporary, temporaryFolders } from "./shell/temporary.ts"
import { endTree } from "./shell/tree.ts"
import { startWatchdog, type Watchdog } from "./shell/watchdog.ts"

export interface Place {
  readonly cwd: string
  readonly env?: Readonly<Record<string, string>>
}

export interface Session {
  readonly exec: Exec
  readonly spawn: Spawn
  /** Runs a command line, and lets what it leaves running live until the session ends. */
  readonly prepare: (command: string, options?: Pick<SpawnOptions, "cwd" | "env">) => Promise<Prepared>
  readonly signal: AbortSignal
  /** A session in the same place and sandbox, whose commands end sooner. */
  readonly part: Effect.Effect<Session, never, Scope.Scope>
}

/** All its commands share one sandbox: one network, and the same throwaway writes. */
export interface ConfinedSession extends Session {
  readonly sandbox: Pick<Confinement, "failure" | "attempts">
}

export interface SessionOptions {
  /** A folder in which long output is also kept whole. */
  readonly spool?: () => string
  /** Gets all that the session's commands print, as it comes and unmasked. */
  readonly onOutput?: Supervision["onOutput"]
  readonly onLeftRunning?: Supervision["onLeftRunning"]
}

export interface ConfinedOptions extends SessionOptions {
  readonly sandbox: SandboxPolicy
}

interface ShellService {
  /** Marks all that this process starts, so that a later process can find what is left of it. */
  readonly mark: string
  readonly session: {
    (place: Place, options: ConfinedOptions): Effect.Effect<ConfinedSession, SandboxFailed, Scope.Scope>
    (place: Place, options?: SessionOptions): Effect.Effect<Session, never, Scope.Scope>
  }
  readonly temporary: Temporary
  /** A temporary folder that is made on first use. */
  readonly folder: Effect.Effect<() => string, never, Scope.Scope>
  readonly endMarked: (mark: string) => Effect.Effect<void>
}

const endMarked = (mark: string): Effect.Effect<void> => Effect.promise(() => endTree({ mark: `${mark}=` }))

const confinement = (
  policy: SandboxPolicy,
  temporary: Temporary,
): Effect.Effect<Confinement, SandboxFailed, Scope.Scope> =>
  Effect.acquireRelease(
    Effect.tryPromise({
      try: async () => (await import("./sandbox/choose.ts")).openSandbox(policy, temporary),
      catch: (cause) => new SandboxFailed({ reason: messageOf(cause) }),
    }),
    (sandbox) => Effect.promise(sandbox.close),
  )

const make: Effect.Effect<ShellService, never, Scope.Scope> = Effect.gen(function* () {
  const key = crypto.randomUUID().slice(-12)
  const mark = markOf(key)
  const groups = new Set<number>()
  let watchdog: Watchdog | undefined
  let serial = 0
  const guard = (): Watchdog => (watchdog ??= startWatchdog(mark, rootsOf(key)))
  const temporary = temporaryFolders(key, guard)
  yield* Effect.addFinalizer(() =>
    Effect.promise(async () => {
      await temporary.removeAll()
      watchdog?.dismiss()
    }),
  )

  const onStart = (pid: number): (() => void) => {
    guard().watch(groups.add(pid))
    return () => groups.delete(pid) && guard().watch(groups)
  }

  const sessionWith = Effect.fnUntraced(function* (
    run: Run,
    place: Place,
    { spool, onOutput, onLeftRunning }: SessionOptions,
  ): Effect.fn.Return<Session, never, Scope.Scope> {
    const controller = new AbortController()
    const { signal } = controller
    const running = new Set<Promise<unknown>>()
    const track = (command: Promise<unknown>): void => {
      const forget = (): boolean => running.delete(command)
      running.add(command)
      command.then(forget, forget)
    }
    yield* onClose(() => {
      controller.abort()
      return running.size > 0 ? Effect.promise(() => Promise.allSettled(running)) : Effect.void
    })
    const supervision = ({ cwd, env, onLine, onErrorLine }: SpawnOptions): Supervision => {
      guard()
      const tag = `${++serial}.`
      return {
        cwd: folderIn(place.cwd, cwd),
        env: { ...place.env, ...env, [mark]: tag },
        signal,
        mark: `${mark}=${tag}`,
        spoolPath: spool && ((): string => join(spool(), `stdout.${tag}txt`)),
        onLine,
        onErrorLine,
        onOutput,
        onLeftRunning,
        onStart,
      }
    }
    return {
      signal,
      part: Effect.suspend(() => sessionWith(run, place, { spool, onOutput, onLeftRunning })),
      exec: async (command, options = {}) => {
        refuseUnknown("exec", options)
        const result = run(command, { ...supervision(options), stdin: options.stdin })
        track(result)
        return result
      },
      spawn: (command, options = {}) => {
        refuseUnknown("spawn", options)
        const child = spawn(run, command, supervision(options))
        track(child.exited)
        return child
      },
      prepare: async (command, options = {}) => {
        const { prepared, ended } = prepare(run, command, supervision(options))
        track(ended)
        return prepared
      },
    } satisfies Session
  })

  function session(place: Place, options: ConfinedOptions): Effect.Effect<ConfinedSession, SandboxFailed, Scope.Scope>
  function session(place: Place, options?: SessionOptions): Effect.Effect<Session, never, Scope.Scope>
  function session(
    place: Place,
    options: Partial<ConfinedOptions> = {},
  ): Effect.Effect<Session, SandboxFailed, Scope.Scope> {
    if (!options.sandbox) return sessionWith(supervise, place, options)
    return Effect.flatMap(confinement(options.sandbox, temporary), (sandbox) =>
      Effect.map(sessionWith(sandbox.run, place, options), (started) => ({ ...started, sandbox })),
    )
  }

  const folder: ShellService["folder"] = Effect.gen(function* () {
    let path: string | undefined
    yield* onClose(() => Effect.sync(() => path && temporary.discard(path)))
    return (): string => (path ??= temporary.make())
  })

  return { mark, session, folder, temporary, endMarked }
})

export class Shell extends Context.Service<Shell, ShellService>()("hermes-loop/Shell") {
  static readonly layer: Layer.Layer<Shell> = Layer.effect(Shell, make)
}
