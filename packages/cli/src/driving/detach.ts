import { closeSync, openSync } from "node:fs"
import { fileError, LoopError } from "@hermes-loop/core/domain/errors.ts"
import type { Loop } from "@hermes-loop/core/domain/loop.ts"
import { logFileOf } from "@hermes-loop/core/services/describe.ts"
import { Storage } from "@hermes-loop/core/services/Storage.ts"
import * as Effect from "effect/Effect"
import { DRIVER_FLAGS, type Flags, namesOf } from "../args/flags.ts"
import { argumentsFor } from "../args/parse.ts"
import type { Call } from "../command.ts"
import type { InProject } from "../project.ts"
import { print, printJson } from "../terminal/output.ts"
import type { Mode } from "../terminal/screen.ts"

/** Whether this process is a background driver. Its own children are not. */
export const DETACHED: boolean = process.env.HERMES_LOOP_DETACHED !== undefined
delete process.env.HERMES_LOOP_DETACHED

export const modeFor = ({ json, detach }: Flags): Mode =>
  DETACHED ? "detached" : json && !detach ? "events" : "progress"

const HANDED_ON = namesOf(DRIVER_FLAGS).filter((name) => name !== "detach" && name !== "worktree")

export const spawnDetached = (
  root: string,
  args: readonly string[],
  cwd: string,
  log: string,
  { stdout = false } = {},
): Bun.Subprocess => {
  // Without the marks by which another loop's driver would end it.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("HERMES_PROC_")))
  const errors = openSync(log, "a")
  try {
    // Through its first line, which sets Bun up.
    const argv = [`${root}/packages/cli/bin/hermes-loop.js`, ...args]
    return Bun.spawn(argv, {
      cwd,
      env: { ...env, HERMES_LOOP_DETACHED: "1" },
      stdio: ["ignore", stdout ? errors : "ignore", errors],
      detached: true,
    })
  } finally {
    closeSync(errors)
  }
}

/** Starts a driver in a session of its own, and returns once it holds the loop. Let go of the folder first. */
export function* detach(call: Call, loop: Loop): InProject<number> {
  const storage = yield* Storage
  const log = logFileOf(storage, loop.id)
  const args = ["run", loop.id, `--project-dir=${loop.project}`, ...argumentsFor(call.flags, HANDED_ON)]
  const logged = Bun.file(log).size
  const child = yield* Effect.try({ try: () => spawnDetached(call.root, args, loop.project, log), catch: fileError })
  child.unref()
  for (;;) {
    const exited = child.exitCode !== null || child.signalCode !== null
    const now = yield* storage.refresh(loop)
    if (now.ending || (now.driving && now.mark !== loop.mark)) break
    if (exited) {
      const said = yield* Effect.promise(() => Bun.file(log).slice(logged).text())
      return yield* new LoopError({
        message: `The background driver did not start.\n${said.trim()}`,
        remedy: `Then go on with: hermes-loop run ${loop.id} --detach`,
        ko: {
          message: `백그라운드 실행이 시작되지 않았습니다.\n${said.trim()}`,
          remedy: `고친 뒤 이어 가려면: hermes-loop run ${loop.id} --detach`,
        },
      })
    }
    yield* Effect.sleep(20)
  }
  if (call.flags.json) printJson({ id: loop.id, pid: child.pid, log })
  else print(`id=${loop.id} pid=${child.pid} log=${log}`)
  return 0
}
