/** The back end for macOS. It has not been tried on a Mac, so only its trial there can vouch for it. */
import type { Driver } from "./driver.ts"
import type { Rules } from "./rules.ts"

const quoted = (text: string): string => `"${text.replace(/["\\]/g, "\\$&")}"`

/** The ports that have a server, from `netstat -an`, which writes an address as `127.0.0.1.5432`. */
export const portsInUse = (netstat: string): number[] => [
  ...new Set(
    netstat.split("\n").flatMap((line) => {
      const [protocol = "", , , local = "", , state] = line.trim().split(/ +/)
      const port = Number(local.split(".").at(-1))
      return port && (protocol.startsWith("udp") || (protocol.startsWith("tcp") && state === "LISTEN")) ? [port] : []
    }),
  ),
]

/** A later rule wins over an earlier one, so an inner path comes after the folder that holds it. */
export const profileOf = ({ writable, readOnly, network, servers }: Rules, taken: readonly number[]): string =>
  [
    "(version 1)",
    "(allow default)",
    "(deny file-write*)",
    '(allow file-write* (regex #"^/dev/(null|zero|tty.*|ptmx|dtracehelper|fd/.*)$"))',
    ...[...writable.map((path) => ({ path, verb: "allow" })), ...readOnly.map((path) => ({ path, verb: "deny" }))]
      .sort((a, b) => a.path.length - b.path.length)
      .map(({ path, verb }) => `(${verb} file-write* (subpath ${quoted(path)}))`),
    ...(network === "open"
      ? []
      : [
          "(deny network-outbound)",
          '(allow network-outbound (remote ip "localhost:*"))',
          ...taken.map((port) => `(deny network-outbound (remote ip "localhost:${port}"))`),
          ...writable.map((path) => `(allow network-outbound (remote unix-socket (subpath ${quoted(path)})))`),
          ...servers.map(({ port }) => `(allow network-outbound (remote ip "*:${port}"))`),
        ]),
  ].join("\n")

export const sandboxExec: Driver = {
  describe: async () => ({
    kind: "sandbox-exec",
    exposed: ["signals", "system-v-ipc", "disposable-ports"],
    overlays: false,
    protectsNested: true,
  }),
  open: async (rules) => {
    const profile = profileOf(rules, portsInUse(await Bun.$`/usr/sbin/netstat -an`.text()))
    return { enter: (argv) => ["/usr/bin/sandbox-exec", "-p", profile, ...argv] }
  },
}
