/** Runs under `unshare` and does what bubblewrap would: makes the mounts, then idles as the namespaces' first process. */
import { ptr } from "bun:ffi"
import { existsSync, mkdirSync, readlinkSync, statSync, symlinkSync, writeFileSync, writeSync } from "node:fs"
import { constants } from "node:os"
import { dirname, join } from "node:path"
import type { Mount } from "../mounts.ts"
import { call, cString, ignoreSignal, orExit, struct } from "./linux.ts"
import { bringUp } from "./loopback.ts"

export interface HoldJob {
  readonly mounts: readonly Mount[]
  readonly privateNetwork: boolean
  readonly privileged: boolean
  /** Where the new root is put together. */
  readonly root: string
}

const [MS_BIND, MS_REC, MNT_DETACH] = [0x1000, 0x4000, 2]
const [AT_FDCWD, AT_RECURSIVE, MOUNT_ATTR_RDONLY] = [-100, 0x8000, 1]

const { mounts, privateNetwork, privileged, root }: HoldJob = JSON.parse(process.argv[2] ?? "")

const mountPoint = (at: string, isFolder: boolean): string => {
  const path = join(root, at)
  if (existsSync(path)) return path
  mkdirSync(isFolder ? path : dirname(path), { recursive: true })
  if (!isFolder) writeFileSync(path, "")
  return path
}

const mountNew = (type: string, at: string, options = ""): void =>
  void call("mount", type, mountPoint(at, true), type, 0, options)

const bind = (from: string, at: string): void =>
  void call("mount", from, mountPoint(at, statSync(from).isDirectory()), 0, MS_BIND | MS_REC, 0)

const bindReadOnly = (from: string, at: string): void => {
  bind(from, at)
  call("mount_setattr", AT_FDCWD, join(root, at), AT_RECURSIVE, struct(MOUNT_ATTR_RDONLY, 0, 0, 0), 32)
}

const mount = (step: Mount): void => {
  if (step.kind === "overlay") {
    const [lower, upper, work] = [step.from, step.upper, step.work].map((path) => path.replace(/[\\,:]/g, "\\$&"))
    mountNew("overlay", step.at, `lowerdir=${lower},upperdir=${upper},workdir=${work}${privileged ? "" : ",userxattr"}`)
  } else if (step.kind === "writable") bind(step.from, step.at)
  else bindReadOnly(step.from, step.at)
}

const mountDevices = (): void => {
  mountNew("tmpfs", "/dev", "mode=755")
  for (const name of ["null", "zero", "full", "random", "urandom", "tty"]) bind(`/dev/${name}`, `/dev/${name}`)
  mountNew("devpts", "/dev/pts", "newinstance,ptmxmode=0666,mode=620")
  mountNew("tmpfs", "/dev/shm")
  const streams = { stdin: "fd/0", stdout: "fd/1", stderr: "fd/2" }
  for (const [name, target] of Object.entries({ fd: "/proc/self/fd", ptmx: "pts/ptmx", ...streams }))
    symlinkSync(target, join(root, "dev", name))
}

orExit(() => {
  // The old /proc still gives this process's number as the outside knows it.
  writeSync(1, `${JSON.stringify({ "child-pid": Number(readlinkSync("/proc/self")) })}\n`)
  if (privateNetwork) bringUp()
  bindReadOnly("/", "/")
  mountDevices()
  mountNew("proc", "/proc")
  for (const path of ["/proc/sys", "/proc/sysrq-trigger"].filter(existsSync)) bindReadOnly(path, path)
  for (const step of mounts) mount(step)
  process.chdir(root)
  call("pivot_root", ".", ".")
  call("umount2", ".", MNT_DETACH)
  // The first process inherits every orphan. This has the kernel reap them.
  ignoreSignal(constants.signals.SIGCHLD)
  const cat = cString("cat")
  call("execve", Bun.which("cat") ?? "/bin/cat", struct(ptr(cat), 0), struct(0))
})
