/** The servers that run on this machine, as far as /proc tells. Other systems seem to have none. */
import { readdirSync, readFileSync, readlinkSync } from "node:fs"
import { basename, dirname } from "node:path"
import type { Loop } from "../../domain/loop.ts"
import { unique } from "../../domain/text.ts"
import { isWithin } from "../copier.ts"
import { orElse } from "../or-else.ts"

interface Socket {
  readonly port: number
  /** The address and port at its other end. */
  readonly peer: string
  readonly isListening: boolean
  readonly inode: string
}

const LISTEN = "0A"

const table = (name: string): string => orElse(() => readFileSync(`/proc/net/${name}`, "utf8"), "")

const portOf = (address: string): number => Number.parseInt(address.slice(-4), 16)

const sockets = (): Socket[] =>
  ["tcp", "tcp6"]
    .flatMap((name) => table(name).trim().split("\n").slice(1))
    .map((line) => {
      const [, local = "", peer = "", state, , , , , , inode = ""] = line.trim().split(/\s+/)
      return { port: portOf(local), peer, isListening: state === LISTEN, inode }
    })

export const listeningPorts = (): number[] => unique(sockets().flatMap((one) => (one.isListening ? one.port : [])))

export const listeningSockets = (): string[] => unique(table("unix").match(/(?<= )\/.*/g) ?? [])

const socketsOf = (pid: string): string[] =>
  orElse(() => readdirSync(`/proc/${pid}/fd`), [])
    .filter((descriptor) => Number(descriptor) > 2)
    .flatMap((descriptor) => orElse(() => readlinkSync(`/proc/${pid}/fd/${descriptor}`), ""))
    .flatMap((target) => /^socket:\[(\d+)/.exec(target)?.[1] ?? [])

/** `hermes-loop serve` runs in the project's folder, and serves none of its code. */
const isLivePage = (pid: string): boolean => {
  const words = orElse(() => readFileSync(`/proc/${pid}/cmdline`, "utf8"), "").split("\0")
  return words.includes("serve") && words.some((word) => basename(word, ".js") === "hermes-loop")
}

/** For a loop in a worktree: the ports of servers that were started in the person's checkout, or in another worktree. */
export const portsOfOtherFolders = ({ project, worktree }: Pick<Loop, "project" | "worktree">): number[] => {
  if (!worktree) return []
  // Worktrees lie at STATE/ID/NAME.
  const anyWorktree = new RegExp(
    `^${RegExp.escape(dirname(dirname(worktree)))}/[^/]+/${RegExp.escape(basename(worktree))}(/|$)`,
  )
  const isOther = (folder: string): boolean =>
    !isWithin(worktree, folder) && (isWithin(project, folder) || anyWorktree.test(folder))
  const inodes = orElse(() => readdirSync("/proc"), [])
    .filter((name) => /^\d+$/.test(name) && Number(name) !== process.pid)
    .filter((pid) => isOther(orElse(() => readlinkSync(`/proc/${pid}/cwd`), "")) && !isLivePage(pid))
    .flatMap(socketsOf)
  if (inodes.length === 0) return []
  return unique(
    sockets().flatMap(({ port, isListening, inode }) => (isListening && inodes.includes(inode) ? port : [])),
  )
}

/** Gives a function that lists those of the ports that took a connection since. A closed one is kept for a minute. */
export const watchPorts = (ports: readonly number[]): (() => number[]) => {
  if (ports.length === 0) return () => []
  const connections = (): Map<string, number> =>
    new Map(
      sockets().flatMap(({ port, peer, isListening }): [string, number][] => {
        const [server, client] = ports.includes(port) ? [port, portOf(peer)] : [portOf(peer), port]
        return ports.includes(server) && !isListening ? [[`${server} ${client}`, server]] : []
      }),
    )
  const before = connections()
  return () => unique([...connections()].flatMap(([key, port]) => (before.has(key) ? [] : port)))
}
