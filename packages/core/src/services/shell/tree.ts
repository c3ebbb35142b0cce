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

/** Empty where `ps` may not run, as inside an agent's sandbox on macOS. */
const psLines = (): string[] => {
  try {
    const { stdout } = Bun.spawnSync(["ps", "-axEww", "-o", "pid=,pgid=,stat=,command="])
    return stdout.toString().split("\n").filter(Boolean)
  } catch {
    return []
  }
}

/** The leader's process group while it has a member, as the negative pid by which it is signalled. */
const groupOf = ({ leader }: Tree): number[] => {
  try {
    return leader && process.kill(-leader.pid, 0) ? [-leader.pid] : []
  } catch {
    return []
  }
}

const fromPs = (tree: Tree): number[] => {
  const lines = psLines()
  if (lines.length === 0) return groupOf(tree)
  return lines.flatMap((line) => {
    const [pid, group, state] = line.trim().split(/\s+/)
    const belongs = Number(group) === tree.leader?.pid || line.includes(tree.mark)
    return belongs && !state?.startsWith("Z") ? [Number(pid)] : []
  })
}

const HAS_PROC = existsSync("/proc/self/stat")

export const survivors = (tree: Tree): number[] =>
  (HAS_PROC ? fromProc(tree) : fromPs(tree)).filter((pid) => pid !== process.pid)

/** Only /proc gives a command line apart from its environment, which may hold secrets. */
const commandOf = (pid: number): string =>
  Buffer.from(readProc(`${pid}/cmdline`), "latin1")
    .toString()
    .replaceAll("\0", " ")
    .trim() || `pid ${Math.abs(pid)}`

const statusOf = (pid: number, field: "PPid" | "Tgid"): number =>
  Number(new RegExp(String.raw`^${field}:\s*(\d+)`, "m").exec(readProc(`${pid}/status`))?.[1])

/** Threads take their numbers from the same counter, and /proc answers for them too. */
const isThread = (pid: number): boolean => HAS_PROC && statusOf(pid, "Tgid") !== pid

/** A helper such as an MCP server ends by itself, just after the command that it served. */
const LINGER_MS = 300

/** The command lines of what runs apart from the leader, without their children. */
export const backgroundJobs = async (tree: Tree): Promise<string[]> => {
  const jobs = (): number[] => {
    const left = survivors(tree).filter((pid) => !isThread(pid))
    const leader = left.find((pid) => pid === tree.leader?.pid)
    // Only /proc tells a job from a child of a leader that still runs.
    return leader && !HAS_PROC ? [] : left.filter((pid) => pid !== leader && !left.includes(statusOf(pid, "PPid")))
  }
  const began = Date.now()
  while (jobs().length > 0 && Date.now() - began < LINGER_MS) await Bun.sleep(30)
  return jobs().map(commandOf)
}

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
