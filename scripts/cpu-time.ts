/**
 * The CPU time of this script's child processes, on Linux. A sandbox leaves its first process an orphan, whose time
 * `time` would miss, so this process adopts orphans and collects them.
 */
import { dlopen } from "bun:ffi"
import { readFileSync } from "node:fs"

const PR_SET_CHILD_SUBREAPER = 36
const WNOHANG = 1
const TICKS_PER_SECOND = 100

const { prctl, waitpid } = dlopen("libc.so.6", {
  prctl: { args: ["int", "u64"], returns: "int" },
  waitpid: { args: ["int", "ptr", "int"], returns: "int" },
}).symbols
prctl(PR_SET_CHILD_SUBREAPER, 1)

/** Gives the children that are still ending a second to do so. */
const collectOrphans = (): void => {
  const until = performance.now() + 1000
  for (let pid = 0; pid >= 0 && performance.now() < until; pid = waitpid(-1, null, WNOHANG)) Bun.sleepSync(1)
}

/** Seconds so far, user and system. Call it only while no child is meant to be running. */
export const childrenCpuSeconds = (): number => {
  collectOrphans()
  const fields = readFileSync("/proc/self/stat", "utf8").split(") ").at(-1)?.split(" ") ?? []
  const [user, system] = fields.slice(13, 15)
  return (Number(user) + Number(system)) / TICKS_PER_SECOND
}
