/** Sets a sandbox up with one back end, and runs commands in it. This part is the same for all of them. */
import { chmodSync, existsSync, mkdirSync } from "node:fs"
import { homedir, tmpdir } from "node:os"
import { join, relative } from "node:path"
import { type Run, supervise } from "../shell/supervise.ts"
import type { Driver, Enclosure, Folders } from "./driver.ts"
import { cacheHome, isInside, realPath } from "./paths.ts"
import { type Attempts, SandboxFailed, type SandboxPolicy } from "./policy.ts"
import { type Rules, rulesOf } from "./rules.ts"

export interface Confinement {
  /** Rejects with `SandboxFailed` if the command never started, or the sandbox broke under it. */
  readonly run: Run
  /** The first such failure, for when a plugin's code has swallowed it. */
  readonly failure: () => SandboxFailed | undefined
  readonly attempts: () => Attempts
  readonly close: () => Promise<void>
}

/** Runs inside. The file that it leaves tells a command's own failure from the sandbox's. */
const START = 'cd "$1" && : > "$2" && shift 2 && exec "$@"'

/** Open to every user, as /tmp is: root starts some servers as another. */
const openFolder = (path: string): string => {
  mkdirSync(path, { recursive: true })
  chmodSync(path, 0o1777)
  return path
}

const seenInside = ({ checkout }: Rules, path: string): string => {
  const real = realPath(path)
  return checkout && isInside(real, checkout.folder) ? join(checkout.shownAt, relative(checkout.folder, real)) : path
}

/** Tools must be able to write their temporary files and caches, so they are sent away from where that is refused. */
const redirections = (rules: Rules, enclosure: Enclosure, own: string, goCache: string): Record<string, string> => {
  const isRefused = (path: string): boolean =>
    !enclosure.throwsAway?.(realPath(path)) && !rules.writable.some((folder) => isInside(realPath(path), folder))
  const cache = join(own, "cache")
  return {
    ...(isRefused(tmpdir()) && { TMPDIR: own }),
    ...(isRefused(cacheHome()) && { XDG_CACHE_HOME: cache }),
    ...(isRefused(process.env.GOCACHE || cacheHome()) && { GOCACHE: goCache }),
    ...(isRefused(join(homedir(), ".npm")) && { npm_config_cache: join(cache, "npm") }),
  }
}

export const confine = async (driver: Driver, policy: SandboxPolicy, folders: Folders): Promise<Confinement> => {
  const { kind, overlays } = await driver.describe()
  if (!overlays && (policy.checkout || policy.overlays?.length)) throw new Error(`${kind} has no overlays.`)
  chmodSync(folders.state, 0o711)
  const own = openFolder(join(folders.state, "tmp"))
  const started = openFolder(join(folders.state, "started"))
  // Go compiles its standard library again for an empty cache. Its entries are named by content, so runs can share it.
  const goCache = folders.shared()
  const rules = await rulesOf({ ...policy, writable: [...policy.writable, own, started, goCache] })
  const enclosure = await driver.open(rules, folders)
  const redirected = redirections(rules, enclosure, own, goCache)
  let failure: SandboxFailed | undefined
  let serial = 0
  const fail = (reason: string): never => {
    failure ??= new SandboxFailed({ reason: `${kind}: ${reason}` })
    throw failure
  }

  const run: Run = async (command, options) => {
    if (enclosure.isBroken?.()) fail("the sandbox has ended")
    const marker = join(started, `${++serial}`)
    const argv = typeof command === "string" ? ["/bin/sh", "-c", command] : command
    const result = await supervise(
      enclosure.enter(["/bin/sh", "-c", START, "sh", seenInside(rules, options.cwd), marker, ...argv]),
      { ...options, cwd: "/", env: { ...redirected, ...options.env } },
    )
    if (options.signal.aborted) return result
    if (!existsSync(marker)) fail(result.stderr.trim() || `exit code ${result.exitCode}`)
    if (enclosure.isBroken?.()) fail("the sandbox ended under the command")
    return result
  }

  return {
    run,
    failure: () => failure,
    attempts: () => enclosure.attempts?.() ?? { writes: [], servers: [] },
    close: async () => enclosure.close?.(),
  }
}
