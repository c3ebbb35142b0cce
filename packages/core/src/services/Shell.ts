/** Owns every check, agent and hook process: none outlives its scope, or this process however that ends. */
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import type { Exec, ExecResult } from "../plugin/exec.ts"
import { spawn } from "./shell/spawn.ts"
import { endTree } from "./shell/tree.ts"
import { startWatchdog, type Watchdog } from "./shell/watchdog.ts"

export interface Place {
  readonly cwd: string
  readonly env?: Readonly<Record<string, string>>
}

export interface Session {
  readonly exec: Exec
  readonly signal: AbortSignal
}

interface ShellService {
  /** Marks all that this process starts, so that a later process can find what is left of it. */
  readonly mark: string
  /** With `spool`, long output is also kept whole in that folder. */
  readonly session: (place: Place, spool?: () => string) => Effect.Effect<Session, never, Scope.Scope>
  /** A temporary folder that is made on first use. */
  readonly folder: Effect.Effect<() => string, never, Scope.Scope>
  readonly endMarked: (mark: string) => Effect.Effect<void>
}

const remove = (folder: string): void => {
  try {
    rmSync(folder, { recursive: true, force: true })
  } catch {
    // A tool made its files read-only. The system clears its temporary folder in time.
  }
}

const make: Effect.Effect<ShellService, never, Scope.Scope> = Effect.gen(function* () {
  const key = crypto.randomUUID().slice(-12)
  const mark = `HERMES_PROC_${key}`
  const root = join(tmpdir(), `hermes-loop-${key}`)
  const groups = new Set<number>()
  let watchdog: Watchdog | undefined
  let serial = 0
  const guard = (): Watchdog => (watchdog ??= startWatchdog(mark, root))
  yield* Effect.addFinalizer(() =>
    Effect.sync(() => {
      remove(root)
      watchdog?.dismiss()
    }),
  )

  const onStart = (pid: number): (() => void) => {
    guard().watch(groups.add(pid))
    return () => groups.delete(pid) && guard().watch(groups)
  }

  const session: ShellService["session"] = Effect.fnUntraced(function* (place: Place, spool?: () => string) {
    const controller = new AbortController()
    const { signal } = controller
    const running: Promise<unknown>[] = []
    yield* Effect.addFinalizer(() =>
      Effect.promise(() => {
        controller.abort()
        return Promise.all(running)
      }),
    )
    const exec: Exec = (command, options): Promise<ExecResult> => {
      guard()
      const tag = `${++serial}.`
      const env = { ...place.env, ...options?.env, [mark]: tag }
      const spoolPath = spool && ((): string => join(spool(), `stdout.${tag}txt`))
      const result = spawn(command, {
        ...options,
        cwd: place.cwd,
        env,
        signal,
        mark: `${mark}=${tag}`,
        spoolPath,
        onStart,
      })
      running.push(result.catch(() => {}))
      return result
    }
    return { exec, signal }
  })

  const folder: ShellService["folder"] = Effect.gen(function* () {
    let path: string | undefined
    yield* Effect.addFinalizer(() => Effect.sync(() => path && remove(path)))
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
