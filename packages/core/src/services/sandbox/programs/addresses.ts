/** Reads socket addresses, as programs give them to the kernel and as /proc/net lists them. */

export type Address =
  | { readonly kind: "internet"; readonly host: string; readonly port: number }
  | { readonly kind: "path" | "abstract"; readonly name: string }
  /** It leads to no server: the kernel's own netlink, or no address at all. */
  | { readonly kind: "harmless" }
  | { readonly kind: "unknown" }

const [AF_UNSPEC, AF_UNIX, AF_INET, AF_INET6, AF_NETLINK] = [0, 1, 2, 10, 16]
const IPV4_IN_IPV6 = "00000000000000000000ffff"

const ipv6 = (bytes: Buffer): string => {
  const hex = bytes.toString("hex")
  if (hex.startsWith(IPV4_IN_IPV6)) return bytes.subarray(12).join(".")
  return new URL(`http://[${hex.match(/.{4}/g)?.join(":")}]`).hostname.slice(1, -1)
}

export const addressOf = (bytes: Buffer): Address => {
  const family = bytes.length >= 2 ? bytes.readUInt16LE(0) : AF_UNSPEC
  if (family === AF_UNSPEC || family === AF_NETLINK) return { kind: "harmless" }
  if (family === AF_INET && bytes.length >= 8)
    return { kind: "internet", host: bytes.subarray(4, 8).join("."), port: bytes.readUInt16BE(2) }
  if (family === AF_INET6 && bytes.length >= 24)
    return { kind: "internet", host: ipv6(bytes.subarray(8, 24)), port: bytes.readUInt16BE(2) }
  if (family !== AF_UNIX) return { kind: "unknown" }
  const name = bytes.subarray(2).toString()
  return name.startsWith("\0")
    ? { kind: "abstract", name: name.replaceAll("\0", "@") }
    : { kind: "path", name: name.split("\0")[0] ?? "" }
}

const rowsOf = (table: string): string[][] =>
  table
    .split("\n")
    .slice(1)
    .map((line) => line.trim().split(/ +/))

const [LISTENING, UNCONNECTED] = ["0A", "07"]

/** The inodes of the sockets that take connections or packets on a port, from /proc/net/tcp or its like. */
export const socketsOnPort = (table: string, port: number): string[] =>
  rowsOf(table).flatMap(([, local = "", , state, , , , , , inode = ""]) =>
    Number.parseInt(local.split(":")[1] ?? "", 16) === port &&
    (state === LISTENING || state === UNCONNECTED) &&
    inode !== "0"
      ? [inode]
      : [],
  )

const SOCKET_UNCONNECTED = "01"

/** The same for an abstract name, from /proc/net/unix. */
export const socketsNamed = (table: string, name: string): string[] =>
  rowsOf(table).flatMap(([, , , , , state, inode = "", ...path]) =>
    state === SOCKET_UNCONNECTED && path.join(" ") === name ? [inode] : [],
  )
