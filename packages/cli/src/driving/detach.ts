/** Hands a loop or a plan to a driver in a session of its own. */
import { closeSync, openSync } from "node:fs"
import { driverProgress, logFile } from "@hermes-loop/core/operations/detach.ts"
import { fileError, LoopError } from "@hermes-loop/core/operations/errors.ts"
import type { Found } from "@hermes-loop/core/operations/find.ts"
import { commandLine } from "@hermes-loop/core/operations/text.ts"
import * as Effect from "effect/Effect"
import type { InProject } from "../project.ts"
import { print, printJson } from "../terminal/output.ts"
import { driverDidNotStart } from "../words/errors/driving.ts"

interface Launch {
  readonly root: string
  readonly args: readonly string[]
  readonly cwd: string
}

const spawn = ({ root, args, cwd }: Launch, log: string): Bun.Subprocess => {
  // Without the marks by which another loop's driver would end it.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("HERMES_PROC_")))
  const errors = openSync(log, "a")
  try {
    // Through its first line, which sets Bun up.
    return Bun.spawn([`${root}/packages/cli/bin/hermes-loop.js`, ...args], {
      cwd,
      env: { ...env, HERMES_LOOP_DETACHED: "1" },
      stdio: ["ignore", "ignore", errors],
      detached: true,
    })
  } finally {
    closeSync(errors)
  }
}

interface Detached {
  readonly id: string
  readonly pid: number
  readonly log: string
  /** The driver has come to an ending before any agent was at work. */
  readonly hasEnded: boolean
}

/** Returns once the driver is at work. Release the loop or the plan first. */
export function* detach(found: Found, launch: Launch): InProject<Detached> {
  const log = yield* logFile(found.id)
  const loggedBefore = Bun.file(log).size
  const child = yield* Effect.try({ try: () => spawn(launch, log), catch: fileError })
  child.unref()
  while (true) {
    // Asked before the store is, so that all which the driver stored before its exit is seen.
    const hasExited = child.exitCode !== null || child.signalCode !== null
    const progress = yield* driverProgress(found)
    const hasEnded = hasExited && progress === "ended"
    if (progress === "working" || hasEnded) return { id: found.id, pid: child.pid, log, hasEnded }
    if (hasExited) break
    yield* Effect.sleep(20)
  }
  const said = yield* Effect.promise(() => Bun.file(log).slice(loggedBefore).text())
  return yield* new LoopError(driverDidNotStart(said.trim(), commandLine("run", found.id, "--detach")))
}

export const printDetached = ({ id, pid, log }: Detached, json: boolean | undefined): void =>
  json ? printJson({ id, pid, log }) : print(`id=${id} pid=${pid} log=${log}`)
