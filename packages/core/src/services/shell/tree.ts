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

let highestPid: number | undefined

const fromProc = ({ mark, leader }: Tree): number[] => {
  // After a short command only later pids can be its children, unless the numbers are about to wrap around.
  highestPid ??= Number(readProc("sys/kernel/pid_max"))
  const recent = leader && Date.now() - leader.startedAt < 1000 && leader.pid < highestPid - 5000
  return readdirSync("/proc")
    .map(Number)
    .filter((pid) => pid >= (recent ? leader.pid : 1))
    .filter((pid) => {
      const [state, , , session] = readProc(`${pid}/stat`)
        .replace(/^.*\) /s, "")
        .split(" ")
      if (!state || state === "Z") return false
      return Number(session) === leader?.pid || readProc(`${pid}/environ`).includes(mark)
    })
}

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
