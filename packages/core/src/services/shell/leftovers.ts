/** Removes what a process left when neither it nor its watchdog could clean up: after a reboot, or a hard kill. */
import { lstatSync, readFileSync } from "node:fs"
import { uptime } from "node:os"
import { basename, join } from "node:path"
import { markOf, rootsOf } from "./roots.ts"
import { LOCK, lock, remove } from "./temporary.ts"

/** An owner takes its lock just after it has made the file. */
const SETTLING_MS = 200

const holdsMounts = (root: string): boolean =>
  process.platform === "linux" && readFileSync("/proc/self/mountinfo", "utf8").includes(`/${basename(root)}/`)

const isAbandoned = (root: string): boolean => {
  try {
    const folder = lstatSync(root)
    if (!folder.isDirectory() || folder.uid !== process.getuid?.()) return false
    if (folder.mtimeMs < Date.now() - uptime() * 1000 && !lstatSync(join(root, LOCK), { throwIfNoEntry: false }))
      return true
    // Through a sandbox's overlay a living owner's lock looks free, and its writable folders are mounted inside.
    if (holdsMounts(root) || Date.now() - lstatSync(join(root, LOCK)).mtimeMs < SETTLING_MS) return false
    lock(root, false).close()
    return true
  } catch {
    return false
  }
}

export const removeLeftovers = async (keys: readonly string[]): Promise<void> => {
  for (const key of keys) {
    const abandoned = rootsOf(key).filter(isAbandoned)
    if (abandoned.length > 0) await (await import("./tree.ts")).endTree({ mark: `${markOf(key)}=` })
    for (const root of abandoned) await remove(root)
  }
}
