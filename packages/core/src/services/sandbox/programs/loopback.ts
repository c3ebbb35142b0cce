/** Sets up the one interface of a private network. */
import { call, tryCall } from "./linux.ts"

const [AF_INET, AF_INET6, SOCK_DGRAM, SOCK_CLOEXEC] = [2, 10, 2, 0x80000]
const [SIOCSIFFLAGS, SIOCSIFADDR, SIOCSIFNETMASK] = [0x8914, 0x8916, 0x891c]
const IFF_UP = 1

/** Sends a `struct ifreq`. */
const configure = (request: number, name: string, value: readonly number[]): void => {
  const data = Buffer.alloc(40)
  data.write(name)
  data.set(value, 16)
  call("ioctl", call("socket", AF_INET, SOCK_DGRAM | SOCK_CLOEXEC), request, data)
}

export const bringUp = (): void => configure(SIOCSIFFLAGS, "lo", [IFF_UP])

const addIPv6 = (address: string): void => {
  // A URL writes all of the address in hexadecimal groups.
  const halves = new URL(`http://[${address}]`).hostname.slice(1, -1).split("::")
  const [head = "", tail = ""] = halves.map((half) =>
    half
      .split(":")
      .map((group) => group.padStart(4, "0"))
      .join(""),
  )
  const data = Buffer.alloc(24)
  data.write(head.padEnd(32 - tail.length, "0") + tail, "hex")
  data.writeUInt32LE(128, 16)
  data.writeUInt32LE(1, 20)
  // This fails on a machine without IPv6, where the server's other addresses must do.
  tryCall("ioctl", tryCall("socket", AF_INET6, SOCK_DGRAM | SOCK_CLOEXEC), SIOCSIFADDR, data)
}

/** `index` must differ for each address. */
export const addAddress = (address: string, index: number): void => {
  if (address.startsWith("127.") || address === "::1") return
  if (address.includes(":")) addIPv6(address)
  else {
    configure(SIOCSIFADDR, `lo:${index}`, [AF_INET, 0, 0, 0, ...address.split(".").map(Number)])
    configure(SIOCSIFNETMASK, `lo:${index}`, [AF_INET, 0, 0, 0, 255, 255, 255, 255])
  }
}
