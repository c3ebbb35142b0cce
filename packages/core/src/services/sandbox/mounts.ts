/** Plans what a sandbox with its own mounts sees: the whole machine read-only, and these mounts on top of it. */
import { chmodSync, chownSync, existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs"
import { homedir, tmpdir, userInfo } from "node:os"
import { dirname, join, relative } from "node:path"
import { orElse } from "../or-else.ts"
import { isInside, realPath } from "./paths.ts"
import type { Rules } from "./rules.ts"

export interface Overlay {
  readonly kind: "overlay"
  readonly from: string
  readonly at: string
  /** Takes the changes. */
  readonly upper: string
  readonly work: string
}

export type Mount = Overlay | { readonly kind: "writable" | "read-only"; readonly from: string; readonly at: string }

const mountPoints = (): string[] =>
  readFileSync("/proc/self/mountinfo", "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => line.split(" ")[4] ?? "")
    .map((path) => path.replace(/\\(\d{3})/g, (_, octal: string) => String.fromCharCode(Number.parseInt(octal, 8))))

const socketsUnder = (folder: string, depth: number): string[] =>
  orElse(() => readdirSync(folder, { withFileTypes: true }), []).flatMap((entry) => {
    const path = join(folder, entry.name)
    if (entry.isSocket()) return [path]
    return entry.isDirectory() && depth > 0 ? socketsUnder(path, depth - 1) : []
  })

/** A socket that a container shares is not in this network's list. It is a mount point, or lies under /run. */
const sockets = (points: readonly string[]): string[] => {
  const listed = readFileSync("/proc/net/unix", "utf8").match(/(?<= )\/.*/g) ?? []
  const all = new Set([...listed, ...points, ...socketsUnder("/run", 1)])
  return [...new Set([...all].filter((path) => orElse(() => statSync(path).isSocket(), false)).map(realPath))]
}

/**
 * Where tools expect to write. An overlay would hide a mount beneath it, so such a folder stays read-only. One that
 * lies in another still gets its own: an ordinary user's overlay takes no write beneath a folder of another user's.
 */
const throwawayFolders = ({ checkout }: Rules, points: readonly string[]): string[] => {
  const { XDG_CACHE_HOME, GOCACHE, GRADLE_USER_HOME } = process.env
  // Java takes the account's home, whatever HOME says.
  const accountsHome = orElse(() => userInfo().homedir, undefined)
  const caches = [XDG_CACHE_HOME, GOCACHE, GRADLE_USER_HOME, accountsHome].flatMap((folder) => folder || [])
  const around = checkout ? [dirname(checkout.shownAt)] : []
  const wanted = ["/tmp", "/var/tmp", "/run", tmpdir(), homedir(), ...caches, ...around]
  const possible = [...new Set(wanted.filter(existsSync).map(realPath))].filter(
    (folder) => !isInside(folder, "/dev") && !points.some((point) => point !== folder && isInside(point, folder)),
  )
  return possible.filter((folder) => !checkout || !isInside(folder, checkout.shownAt))
}

const overlay = (from: string, at: string, layer: string): Overlay => {
  const [upper, work] = [join(layer, "upper"), join(layer, "work")]
  for (const folder of [upper, work]) mkdirSync(folder, { recursive: true })
  // The top folder takes its mode and owner from the upper layer, and /tmp must stay open to every user.
  const { mode, uid, gid } = statSync(from)
  chmodSync(upper, mode)
  if (process.getuid?.() === 0) orElse(() => chownSync(upper, uid, gid), undefined)
  return { kind: "overlay", from, at, upper, work }
}

/** The mount through which a path is seen, if it is not the read-only machine. */
export const mountOf = (mounts: readonly Mount[], path: string): Mount | undefined =>
  mounts.findLast(({ at }) => isInside(path, at))

const inOrder = (mounts: readonly Mount[]): Mount[] => mounts.toSorted((a, b) => a.at.length - b.at.length)

/** `layers` gives a new folder for the overlays' changes. */
export const planMounts = (rules: Rules, layers: () => string): Mount[] => {
  const points = mountPoints()
  const { checkout } = rules
  const covered = (rules.elsewhere === "thrown-away" ? throwawayFolders(rules, points) : []).filter(
    (folder) => !rules.writable.some((path) => isInside(folder, path)),
  )
  const overlays = [...covered.map((folder) => ({ from: folder, at: folder })), ...rules.overlays]
  const mounts = inOrder([
    ...overlays.map(({ from, at }, index) => overlay(from, at, join(layers(), `${index}`))),
    ...rules.writable.map((path): Mount => ({ kind: "writable", from: path, at: path })),
    ...(checkout ? [{ kind: "writable", from: checkout.folder, at: checkout.shownAt } as const] : []),
    ...rules.readOnly.map((path): Mount => ({ kind: "read-only", from: path, at: path })),
  ])
  if (rules.network === "open") return mounts
  // A read-only mount does not stop a connection to a socket. An overlay does, and /dev is the sandbox's own.
  const reachable = sockets(points).filter((path) => !isInside(path, "/dev") && !mountOf(mounts, path))
  return [...mounts, ...reachable.map((at): Mount => ({ kind: "read-only", from: "/dev/null", at }))]
}

const MOST_WRITES = 1000

/** The paths that were changed or removed in the overlays. A new folder stands for all that is in it. */
export const thrownAway = (mounts: readonly Mount[]): string[] => {
  const found: string[] = []
  const walk = (mount: Overlay, folder: string): void => {
    for (const entry of orElse(() => readdirSync(folder, { withFileTypes: true }), [])) {
      const path = relative(mount.upper, join(folder, entry.name))
      const seen = join(mount.at, path)
      const wasThere = orElse(() => lstatSync(join(mount.from, path)).isDirectory(), false)
      const leadsToMount = mounts.some(({ at }) => isInside(at, seen))
      if (entry.isDirectory() && (wasThere || leadsToMount)) walk(mount, join(folder, entry.name))
      else if (!leadsToMount && found.length < MOST_WRITES) found.push(seen)
    }
  }
  for (const mount of mounts) if (mount.kind === "overlay") walk(mount, mount.upper)
  return found.sort()
}
