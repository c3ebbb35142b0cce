/** Owns every check, agent and hook process: none outlives its scope, or this process however that ends. */
import { mkdirSync, mkdtempSync, realpathSync } from "node:fs"
import { rm } from "node:fs/promises"
import { tmpdir } from "node:os"
import { join } from "node:path"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import type { Exec, Spawn, SpawnOptions } from "../plugin/exec.ts"
import { folderIn, refuseUnknown } from "./shell/options.ts"
import { spawn } from "./shell/spawn.ts"
import { type Supervision, supervise } from "./shell/supervise.ts"
import { endTree } from "./shell/tree.ts"
import { startWatchdog, type Watchdog } from "./shell/watchdog.ts"

export interface Place {
  readonly cwd: string
  readonly env?: Readonly<Record<string, string>>
}

export interface Session {
  readonly exec: Exec
  readonly spawn: Spawn
  readonly signal: AbortSignal
}

export interface SessionOptions {
  /** A folder in which long output is also kept whole. */
  readonly spool?: () => string
  /** Gets all that the session's commands print, as it comes and unmasked. */
  readonly onOutput?: Supervision["onOutput"]
}

interface ShellService {
  /** Marks all that this process starts, so that a later process can find what is left of it. */
  readonly mark: string
  readonly session: (place: Place, options?: SessionOptions) => Effect.Effect<Session, never, Scope.Scope>
  /** A temporary folder that is made on first use. */
  readonly folder: Effect.Effect<() => string, never, Scope.Scope>
  readonly endMarked: (mark: string) => Effect.Effect<void>
}

/** A tool may have made its files read-only. The system then clears its temporary folder in time. */
const remove = (folder: string): Promise<void> => rm(folder, { recursive: true, force: true }).catch(() => {})

const make: Effect.Effect<ShellService, never, Scope.Scope> = Effect.gen(function* () {
  const key = crypto.randomUUID().slice(-12)
  const mark = `HERMES_PROC_${key}`
  const root = join(tmpdir(), `hermes-loop-${key}`)
  const groups = new Set<number>()
  let watchdog: Watchdog | undefined
  let serial = 0
  let removing = Promise.resolve()
  const guard = (): Watchdog => (watchdog ??= startWatchdog(mark, root))
  yield* Effect.addFinalizer(() =>
    Effect.promise(async () => {
      await removing
      await remove(root)
      watchdog?.dismiss()
    }),
  )

  const onStart = (pid: number): (() => void) => {
    guard().watch(groups.add(pid))
    return () => groups.delete(pid) && guard().watch(groups)
  }

  const session: ShellService["session"] = Effect.fnUntraced(function* (
    place: Place,
    { spool, onOutput }: SessionOptions = {},
  ) {
    const controller = new AbortController()
    const { signal } = controller
    const running: Promise<unknown>[] = []
    yield* Effect.addFinalizer(() =>
      Effect.promise(() => {
        controller.abort()
        return Promise.all(running)
      }),
    )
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
        onStart,
      }
    }
    return {
      signal,
      exec: async (command, options = {}) => {
        refuseUnknown("exec", options)
        const result = supervise(command, { ...supervision(options), stdin: options.stdin })
        running.push(result.catch(() => {}))
        return result
      },
      spawn: (command, options = {}) => {
        refuseUnknown("spawn", options)
        const child = spawn(command, supervision(options))
        running.push(child.exited.catch(() => {}))
        return child
      },
    } satisfies Session
  })

  const folder: ShellService["folder"] = Effect.gen(function* () {
    let path: string | undefined
    // In the background, since removing a folder takes as long as a quick check.
    yield* Effect.addFinalizer(() =>
      Effect.sync(() => {
        const made = path
        if (made) removing = removing.then(() => remove(made))
      }),
    )
    return (): string => {
      if (path) return path
      guard()
      mkdirSync(root, { recursive: true, mode: 0o700 })
      path = realpathSync(mkdtempSync(join(root, "t")))
      return path
    }
  })

  return { mark, session, folder, endMarked: (other) => Effect.promise(() => endTree({ mark: `${other}=` })) }
})

export class Shell extends Context.Service<Shell, ShellService>()("hermes-loop/Shell") {
  static readonly layer: Layer.Layer<Shell> = Layer.effect(Shell, make)
}
