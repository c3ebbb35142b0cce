/** Decides which connections a command may make: those to its session's own servers, and to the disposable ones. */
import {
  appendFileSync,
  closeSync,
  existsSync,
  openSync,
  readFileSync,
  readlinkSync,
  readSync,
  statSync,
  writeFileSync,
} from "node:fs"
import { join, resolve } from "node:path"
import { isInside, realPath } from "../paths.ts"
import type { Server } from "../rules.ts"
import { type Address, addressOf, socketsNamed, socketsOnPort } from "./addresses.ts"
import { call } from "./linux.ts"
import type { Question } from "./seccomp.ts"

export interface Network {
  readonly servers: readonly Server[]
  /** A Unix socket in one of these is the session's own, or disposable. */
  readonly socketsIn: readonly string[]
  /** This machine's addresses. */
  readonly local: readonly string[]
  /** Shared by the session's commands: a file named by the inode of each of its sockets, and `refused`. */
  readonly notes: string
}

const [LONGEST_ADDRESS, MMSGHDR_BYTES, MOST_MESSAGES] = [128, 64, 1024]

/** Root in a container may look into another user's process only as that user. */
const asOwnerOf = <A>(thread: number, look: () => A): A => {
  try {
    return look()
  } catch (cause) {
    if (process.getuid?.() !== 0) throw cause
    const { uid, gid } = statSync(`/proc/${thread}`)
    try {
      call("setfsgid", gid)
      call("setfsuid", uid)
      return look()
    } finally {
      call("setfsuid", 0)
      call("setfsgid", process.getgid?.() ?? 0)
    }
  }
}

const destinationsOf = ({
  call: name,
  thread,
  args: [, second = 0, third = 0, , fifth = 0, sixth = 0],
}: Question): Address[] => {
  const memory = openSync(`/proc/${thread}/mem`, "r")
  const read = (at: number, length: number): Buffer => {
    const bytes = Buffer.alloc(length)
    if (length > 0 && readSync(memory, bytes, 0, length, at) < length) throw new RangeError("The address is cut short.")
    return bytes
  }
  const address = (at: number, length: number): Address =>
    addressOf(read(at, at ? Math.min(length, LONGEST_ADDRESS) : 0))
  const ofMessage = (at: number): Address => {
    const header = read(at, 12)
    return address(Number(header.readBigUInt64LE(0)), header.readUInt32LE(8))
  }
  try {
    if (name === "connect") return [address(second, third)]
    if (name === "sendto") return [address(fifth, sixth)]
    const length = name === "sendmmsg" ? Math.min(third, MOST_MESSAGES) : 1
    return Array.from({ length }, (_, index) => ofMessage(second + index * MMSGHDR_BYTES))
  } finally {
    closeSync(memory)
  }
}

const inodeOf = (socket: string): string => readlinkSync(socket).replace(/\D/g, "")

const table = (name: string): string =>
  existsSync(`/proc/net/${name}`) ? readFileSync(`/proc/net/${name}`, "utf8") : ""

export const judgeConnections = ({ servers, socketsIn, local, notes }: Network): ((question: Question) => boolean) => {
  const refused = new Set<string>()
  const refuse = (server: string): false => {
    if (!refused.has(server)) appendFileSync(join(notes, "refused"), `${server}\n`)
    refused.add(server)
    return false
  }
  // The kernel takes some 10 ms to list its sockets, so the answer for a port is kept while an own socket holds it.
  const onPort = new Map<string, string[]>()
  const isStillOpen = (inode: string): boolean => {
    try {
      return inodeOf(readFileSync(join(notes, inode), "utf8")) === inode
    } catch {
      return false
    }
  }
  const areOwn = (inodes: readonly string[], server: string): boolean =>
    inodes.length > 0 && (inodes.every((inode) => existsSync(join(notes, inode))) || refuse(server))

  return (question) => {
    const { thread } = question
    const socket = `/proc/${thread}/fd/${question.args[0]}`
    const noteAsOwn = (): void =>
      writeFileSync(
        join(
          notes,
          asOwnerOf(thread, () => inodeOf(socket)),
        ),
        socket,
      )

    const mayReachPort = (host: string, port: number): boolean => {
      const protocol = Buffer.alloc(32)
      asOwnerOf(thread, () => call("getxattr", socket, "system.sockprotoname", protocol, protocol.length))
      const kind = protocol.includes("UDP") ? "udp" : "tcp"
      // Sending gives a UDP socket a port, at which the answer arrives.
      if (kind === "udp") noteAsOwn()
      if (servers.some((server) => server.port === port && server.addresses.includes(host))) return true
      const server = host.includes(":") ? `[${host}]:${port}` : `${host}:${port}`
      // Programs connect a UDP socket only to learn their route, so that is no sign of a server that they need.
      if (!host.startsWith("127.") && !local.includes(host)) return kind === "tcp" && refuse(server)
      const known = onPort.get(`${kind} ${port}`) ?? []
      const inodes = known.some(isStillOpen)
        ? known
        : [kind, `${kind}6`].flatMap((name) => socketsOnPort(table(name), port))
      onPort.set(`${kind} ${port}`, inodes)
      return areOwn(inodes, server)
    }

    const mayReach = (address: Address): boolean => {
      if (address.kind === "internet") return mayReachPort(address.host, address.port)
      if (address.kind === "abstract") return areOwn(socketsNamed(table("unix"), address.name), address.name)
      if (address.kind !== "path") return address.kind === "harmless"
      const cwd = asOwnerOf(thread, () => readlinkSync(`/proc/${thread}/cwd`))
      const path = realPath(resolve(cwd, address.name.replace(/^\/proc\/self\//, `/proc/${thread}/`)))
      return socketsIn.some((folder) => isInside(path, folder)) || (existsSync(path) && refuse(path))
    }

    const isServing = question.call === "bind" || question.call === "listen"
    try {
      if (isServing) noteAsOwn()
      return isServing || asOwnerOf(thread, () => destinationsOf(question)).every(mayReach)
    } catch {
      // What cannot be read is not reached.
      return isServing
    }
  }
}
