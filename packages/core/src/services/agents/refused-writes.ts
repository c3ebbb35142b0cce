/** Finds the writes that the sandbox refused. No back end reports them, so they are read from the commands' errors. */
import { accessSync, constants, existsSync } from "node:fs"
import { homedir } from "node:os"
import { dirname, resolve } from "node:path"
import { isInside, realPath } from "../sandbox/paths.ts"
import type { SandboxKind } from "../sandbox/policy.ts"

const ERRORS: Partial<Record<SandboxKind, RegExp>> = {
  landlock: /permission denied/gi,
  "sandbox-exec": /operation not permitted/gi,
}
const READ_ONLY = /read-only file system/gi

/** As in `EROFS: read-only file system, open '/x'` and `[Errno 30] Read-only file system: '/x'`. */
const PATH_AFTER = /^(?:, \w+|:) '([^']+)'/
/** As in `cannot touch '/x': Read-only file system` and `sh: /x: Read-only file system`. */
const PATH_BEFORE = /(?:['‘]([^'‘’]+)['’]|(?<=\s)((?:\.\.)?\/[^:]+)): $/
const REACH = 400
const MOST_PATHS = 10

/** Otherwise the error is not the sandbox's doing. */
const couldWrite = (path: string): boolean => {
  if (!existsSync(path)) return couldWrite(dirname(path))
  try {
    accessSync(path, constants.W_OK)
    return true
  } catch {
    return false
  }
}

/** What `--writable` must name for a path: the nearest folder that exists, but never the whole home folder. */
export const toOpenFor = (path: string): string =>
  existsSync(path) || dirname(path) === realPath(homedir()) ? path : toOpenFor(dirname(path))

export interface Refusals {
  readonly read: (chunk: Uint8Array) => void
  readonly paths: () => string[]
}

/** `settled` are the folders that `--writable` is no answer for: those that are writable, and those that must not be. */
export const watchRefusals = (kind: SandboxKind, cwd: string, settled: readonly string[]): Refusals => {
  const decoder = new TextDecoder()
  const found = new Set<string>()
  const isOutside = (path: string): boolean => ![cwd, ...settled].some((one) => isInside(path, realPath(one)))
  let tail = ""
  return {
    read: (chunk) => {
      const text = tail + decoder.decode(chunk, { stream: true })
      tail = text.slice(-REACH)
      for (const { 0: error, index } of text.matchAll(ERRORS[kind] ?? READ_ONLY)) {
        const end = index + error.length
        const named =
          PATH_AFTER.exec(text.slice(end, end + REACH)) ??
          PATH_BEFORE.exec(text.slice(Math.max(0, index - REACH), index))
        if (!named || found.size >= MOST_PATHS) continue
        const path = realPath(resolve(cwd, named[1] ?? named[2] ?? ""))
        if (isOutside(path) && couldWrite(path)) found.add(path)
      }
    },
    paths: () => [...found],
  }
}
