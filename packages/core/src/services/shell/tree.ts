/**
 * Finds and ends all that a command started. Its process group is not enough, since a child can leave the group, so
 * each command also carries a mark in its environment, which its descendants inherit.
 */
import { existsSync, readdirSync, readFileSync } from "node:fs"

export interface Tree {
  readonly mark: string
  readonly leader?: { readonly pid: number; readonly startedAt: number }
}

const GRACE_MS = 2000

const readProc = (path: string): string => {
  try {
    return readFileSync(`/proc/${path}`, "latin1")
  } catch {
    return ""
  }
}

/** After a short command, only the few pids that were given out since its own can be its children. */
const candidates = (leader: Tree["leader"]): number[] => {
  if (leader && Date.now() - leader.startedAt < 1000) {
    const newest = (): number => Number(readProc("loadavg").split(" ")[4])
    const length = newest() - leader.pid + 1
    const alive = Array.from({ length: Math.min(length, 200) }, (_, n) => leader.pid + n).filter((pid) =>
      existsSync(`/proc/${pid}`),
    )
    // A daemon may fork and exit meanwhile, and the numbers may have wrapped around.
    if (length > 0 && length <= 200 && newest() - leader.pid + 1 === length) return alive
  }
  return readdirSync("/proc").map(Number).filter(Boolean)
}

const fromProc = ({ mark, leader }: Tree): number[] =>
  candidates(leader).filter((pid) => {
    const [state, , , session] = readProc(`${pid}/stat`)
      .replace(/^.*\) /s, "")
      .split(" ")
    if (!state || state === "Z") return false
    return Number(session) === leader?.pid || readProc(`${pid}/environ`).includes(mark)
  })

const fromPs = ({ mark, leader }: Tree): number[] =>
  Bun.spawnSync(["ps", "-axEww", "-o", "pid=,pgid=,stat=,command="])
    .stdout.toString()
    .split("\n")
    .flatMap((line) => {
      const [pid, group, state] = line.trim().split(/\s+/)
      return !state?.startsWith("Z") && (Number(group) === leader?.pid || line.includes(mark)) ? [Number(pid)] : []
    })

const HAS_PROC = existsSync("/proc/self/stat")

export const survivors = (tree: Tree): number[] =>
  (HAS_PROC ? fromProc(tree) : fromPs(tree)).filter((pid) => pid !== process.pid)

const signal = (pids: readonly number[], name: NodeJS.Signals): void => {
  for (const pid of pids) {
    try {
      process.kill(pid, name)
    } catch {
      // It ended by itself.
    }
  }
}

/** SIGTERM, then SIGKILL for whatever ignores it. */
export const endTree = async (tree: Tree): Promise<void> => {
  const began = Date.now()
  let left = survivors(tree)
  signal(left, "SIGTERM")
  while (left.length > 0 && Date.now() - began < 2 * GRACE_MS) {
    await Bun.sleep(15)
    left = survivors(tree)
    if (Date.now() - began > GRACE_MS) signal(left, "SIGKILL")
  }
}
