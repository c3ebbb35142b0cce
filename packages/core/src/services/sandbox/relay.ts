/**
 * Lets a private network reach the disposable servers. A program inside listens at their addresses, and hands each
 * connection through a Unix socket to this process, which makes the real one.
 */
import { once } from "node:events"
import { closeSync, existsSync, openSync, readFileSync, writeFileSync } from "node:fs"
import { isIP } from "node:net"
import { join } from "node:path"
import { program } from "./driver.ts"
import { startHelper } from "./helper.ts"
import type { Mount } from "./mounts.ts"
import { realPath } from "./paths.ts"
import type { ForwardJob } from "./programs/forward.ts"
import { proxyTo } from "./programs/proxy.ts"
import type { Server } from "./rules.ts"

/** No name server can be reached from inside, so the disposable hosts are written into /etc/hosts. */
export const hostsFile = (servers: readonly Server[], state: string): Mount[] => {
  const named = servers.filter(({ host }) => !isIP(host) && host !== "localhost")
  if (named.length === 0 || !existsSync("/etc/hosts")) return []
  const lines = named.flatMap(({ host, addresses }) => addresses.map((address) => `${address} ${host}\n`))
  const from = join(state, "hosts")
  writeFileSync(from, lines.join("") + readFileSync("/etc/hosts", "utf8"))
  return [{ kind: "read-only", from, at: realPath("/etc/hosts") }]
}

/** `joinNetwork` is the start of a command line that runs in the private network. Returns what stops the relay. */
export const startRelay = async (
  servers: readonly Server[],
  joinNetwork: readonly string[],
  state: string,
): Promise<() => void> => {
  if (servers.length === 0) return () => {}
  // A socket's whole path must fit in 108 bytes, so both sides name it through the open folder.
  const folder = openSync(state, "r")
  const proxies = servers.map(({ host, port }, index) =>
    proxyTo({ host, port }).listen(`/proc/self/fd/${folder}/${index}`),
  )
  const stop = (): void => {
    for (const proxy of proxies) proxy.close()
    closeSync(folder)
  }
  try {
    await Promise.all(proxies.map((proxy) => once(proxy, "listening")))
    const forwarder = await startHelper([
      ...joinNetwork,
      ...program("forward", { servers, state } satisfies ForwardJob),
    ])
    return () => {
      forwarder.process.kill("SIGKILL")
      stop()
    }
  } catch (cause) {
    stop()
    throw cause
  }
}
