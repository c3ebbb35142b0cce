/** An option that is passed over in silence, such as `timeout`, would let a plugin's author think that it holds. */
import { statSync } from "node:fs"
import { resolve } from "node:path"
import type { ExecOptions } from "../../plugin/exec.ts"

const KNOWN: Readonly<Record<"exec" | "spawn", readonly (keyof ExecOptions)[]>> = {
  exec: ["cwd", "env", "stdin", "onLine", "onErrorLine", "shareAs"],
  spawn: ["cwd", "env", "onLine", "onErrorLine"],
}

export const refuseUnknown = (method: keyof typeof KNOWN, options: object): void => {
  const unknown = Object.keys(options).find((key) => !KNOWN[method].some((known) => known === key))
  if (unknown) throw new TypeError(`ctx.${method} has no option "${unknown}". It takes: ${KNOWN[method].join(", ")}.`)
}

/** The system would blame the program for a folder that is missing. */
export const folderIn = (base: string, cwd: string | undefined): string => {
  if (cwd === undefined) return base
  const folder = resolve(base, cwd)
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return folder
  throw new TypeError(`The option cwd names ${folder}, which is not a folder.`)
}
