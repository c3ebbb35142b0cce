/**
 * The two back ends that use Linux namespaces. An idle process holds the namespaces for as long as the session lasts,
 * and each command joins them through `nsenter`. They differ only in who makes the mounts.
 */
import { existsSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { within } from "../shell/within.ts"
import { type Driver, type Enclosure, type Folders, program } from "./driver.ts"
import { startHelper } from "./helper.ts"
import { type Mount, mountOf, planMounts, thrownAway } from "./mounts.ts"
import type { HoldJob } from "./programs/hold.ts"
import { hostsFile, startRelay } from "./relay.ts"
import type { Rules } from "./rules.ts"

interface Holding {
  readonly mounts: readonly Mount[]
  readonly privateNetwork: boolean
  /** Without the right to mount, the holder is root of a user namespace of its own. */
  readonly privileged: boolean
  readonly state: string
}

const CAP_SYS_ADMIN = 21n

const mayMount = (): boolean => {
  const capabilities = /^CapEff:\s*(\w+)/m.exec(readFileSync("/proc/self/status", "utf8"))?.[1] ?? "0"
  return ((BigInt(`0x${capabilities}`) >> CAP_SYS_ADMIN) & 1n) === 1n
}

const bubblewrapMount = (mount: Mount): string[] =>
  mount.kind === "overlay"
    ? ["--overlay-src", mount.from, "--overlay", mount.upper, mount.work, mount.at]
    : [mount.kind === "writable" ? "--bind" : "--ro-bind", mount.from, mount.at]

const withBubblewrap = ({ mounts, privateNetwork, privileged }: Holding): string[] => [
  ...["/bin/sh", "-c", 'exec "$@" 3>&1', "sh", "bwrap", "--info-fd", "3", "--die-with-parent"],
  ...["--unshare-pid", "--unshare-ipc", ...(privateNetwork ? ["--unshare-net"] : [])],
  ...(privileged ? [] : ["--unshare-user", "--uid", "0", "--gid", "0"]),
  ...["--ro-bind", "/", "/", "--dev", "/dev", "--chmod", "1777", "/dev/shm", "--proc", "/proc"],
  ...mounts.flatMap(bubblewrapMount),
  "cat",
]

const withUnshare = ({ mounts, privateNetwork, privileged, state }: Holding): string[] => [
  ...["unshare", "--mount", "--pid", "--ipc", "--fork", "--kill-child", ...(privateNetwork ? ["--net"] : [])],
  ...(privileged ? [] : ["--map-root-user"]),
  ...program("hold", { mounts, privateNetwork, privileged, root: join(state, "root") } satisfies HoldJob),
]

/** Root keeps what it needs to act as another user, and loses what would reach past the mounts. */
const asCaller = (privileged: boolean): string[] =>
  privileged
    ? ["setpriv", "--bounding-set=-sys_admin,-sys_boot,-sys_module,-sys_rawio,-sys_time,-mknod", "--inh-caps=-all"]
    : ["unshare", `--map-user=${process.getuid?.()}`, `--map-group=${process.getgid?.()}`]

/** A check may run with another PATH. */
const located = ([name = "", ...rest]: readonly string[]): string[] => [Bun.which(name) ?? name, ...rest]

const open = async (hold: (holding: Holding) => string[], rules: Rules, folders: Folders): Promise<Enclosure> => {
  const privileged = mayMount()
  const privateNetwork = rules.network === "closed"
  const servers = privateNetwork ? rules.servers : []
  const mounts = [...planMounts(rules, folders.memory), ...hostsFile(servers, folders.state)]
  const holder = await startHelper(hold({ mounts, privateNetwork, privileged, state: folders.state }))
  const pid = Number(/"child-pid": ?(\d+)/.exec(holder.printed)?.[1])
  const isBroken = (): boolean => holder.process.exitCode !== null || !existsSync(`/proc/${pid}/ns/mnt`)
  const release = async (): Promise<void> => {
    // When the first process of a PID namespace ends, the kernel kills all the others.
    if (!isBroken()) process.kill(pid, "SIGKILL")
    await within(2000, holder.process.exited)
  }
  const joinNetwork = [
    ...located(["nsenter", `--target=${pid}`]),
    ...(privileged ? [] : ["--user", "--preserve-credentials"]),
    ...(privateNetwork ? ["--net"] : []),
  ]
  const stopRelay = await startRelay(servers, joinNetwork, folders.state).catch(async (cause: unknown) => {
    await release()
    throw cause
  })
  return {
    enter: (argv) => [...joinNetwork, "--mount", "--pid", "--ipc", ...located(asCaller(privileged)), ...argv],
    throwsAway: (path) => mountOf(mounts, path)?.kind === "overlay",
    isBroken,
    attempts: () => ({ writes: thrownAway(mounts), servers: [] }),
    close: async () => {
      stopRelay()
      await release()
    },
  }
}

const driver = (kind: "bubblewrap" | "unshare", hold: (holding: Holding) => string[]): Driver => ({
  describe: async () => ({ kind, exposed: [], overlays: true, protectsNested: true }),
  open: (rules, folders) => open(hold, rules, folders),
})

export const bubblewrap: Driver = driver("bubblewrap", withBubblewrap)

export const unshare: Driver = driver("unshare", withUnshare)
