/**
 * Runs one command under Landlock, which refuses writes, and a seccomp filter, which asks this process about each
 * connection. Both bind the thread that sets them up and all that it starts, so this thread must never use the network.
 */
import { readdirSync, readFileSync, statSync } from "node:fs"
import { judgeConnections, type Network } from "./connections.ts"
import { call, orExit, struct, tryCall } from "./linux.ts"
import { answerNext, installFilter } from "./seccomp.ts"

export interface LandlockJob {
  readonly abi: number
  readonly writable: readonly string[]
  /** Without it, the network is open. */
  readonly network?: Network
}

const [WRITE_FILE, REMOVE_AND_MAKE, REFER, TRUNCATE] = [1 << 1, 0x1ff0, 1 << 13, 1 << 14]
const [RULE_PATH_BENEATH, SCOPE_SIGNAL, O_PATH, O_CLOEXEC] = [1, 2, 0x200000, 0x80000]
const [PR_SET_CHILD_SUBREAPER, PR_SET_NO_NEW_PRIVS] = [36, 38]
const [POLLIN, WNOHANG] = [1, 1]
/** As outside a sandbox: how long what a command left may finish its output, and then take to end. */
const [LINGER_MS, GRACE_MS] = [200, 1500]

const { abi, writable, network }: LandlockJob = JSON.parse(process.argv[2] ?? "")

const restrictWrites = (): void => {
  const onFiles = WRITE_FILE | (abi >= 3 ? TRUNCATE : 0)
  const onFolders = onFiles | REMOVE_AND_MAKE | (abi >= 2 ? REFER : 0)
  const ruleset = call("landlock_create_ruleset", struct(onFolders, 0, abi >= 6 ? SCOPE_SIGNAL : 0), 24, 0)
  for (const path of writable) {
    const found = statSync(path, { throwIfNoEntry: false })
    if (!found) continue
    const rule = struct(found.isDirectory() ? onFolders : onFiles, call("openat", 0, path, O_PATH | O_CLOEXEC))
    call("landlock_add_rule", ruleset, RULE_PATH_BENEATH, rule, 0)
  }
  call("landlock_restrict_self", ruleset, 0)
}

const signalChildren = (signal: NodeJS.Signals): void => {
  for (const pid of readdirSync("/proc").map(Number).filter(Boolean)) {
    try {
      const [, parent] = readFileSync(`/proc/${pid}/stat`, "latin1")
        .replace(/^.*\) /s, "")
        .split(" ")
      if (Number(parent) === process.pid) process.kill(pid, signal)
    } catch {
      // It ended by itself.
    }
  }
}

/** Answers the filter until the command and all that it started have ended. Returns the command's exit code. */
const attend = (command: number, listener: number): number => {
  const judge = network && judgeConnections(network)
  const polled = new Int32Array([listener, POLLIN, call("pidfd_open", command, 0), POLLIN])
  const status = new Int32Array(1)
  let ended: { readonly exitCode: number; readonly at: number } | undefined
  let signalledAt = 0
  for (;;) {
    const ready = tryCall("ppoll", polled, ended ? 1 : 2, struct(0, (ended ? 5 : 50) * 1e6), 0, 0)
    if (judge && ready > 0 && ((polled[1] ?? 0) >> 16) & POLLIN) answerNext(listener, judge)
    for (let pid = tryCall("wait4", -1, status, WNOHANG); pid !== 0; pid = tryCall("wait4", -1, status, WNOHANG)) {
      if (pid < 0) return ended?.exitCode ?? 1
      const [word = 0] = status
      if (pid === command) ended = { exitCode: word & 0x7f ? 128 + (word & 0x7f) : (word >> 8) & 0xff, at: Date.now() }
    }
    if (ended && Date.now() - Math.max(ended.at, signalledAt) > LINGER_MS) {
      signalledAt = Date.now()
      signalChildren(signalledAt - ended.at > GRACE_MS ? "SIGKILL" : "SIGTERM")
    }
  }
}

orExit(() => {
  // A signal is meant for the command, which gets its own. This process stays until all that it started has ended.
  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, () => {})
  call("prctl", PR_SET_CHILD_SUBREAPER, 1)
  call("prctl", PR_SET_NO_NEW_PRIVS, 1)
  restrictWrites()
  const listener = installFilter({ asksAboutNetwork: network !== undefined, refusesTruncate: abi < 3 })
  const { HERMES_BUN_OPTIONS, ...env } = process.env
  const child = Bun.spawn(process.argv.slice(3), {
    env: { ...env, BUN_OPTIONS: HERMES_BUN_OPTIONS || undefined },
    stdio: ["inherit", "inherit", "inherit"],
  })
  process.exit(attend(child.pid, listener))
})
