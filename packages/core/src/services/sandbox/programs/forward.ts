/** Runs in a private network, and stands in for the disposable servers at their own addresses. See ../relay.ts. */
import { once } from "node:events"
import type { Server } from "../rules.ts"
import { addAddress } from "./loopback.ts"
import { proxyTo } from "./proxy.ts"

export interface ForwardJob {
  readonly servers: readonly Server[]
  /** Holds a socket for each server, named by its index. */
  readonly state: string
}

const { servers, state }: ForwardJob = JSON.parse(process.argv[2] ?? "")
process.chdir(state)

const addresses = new Set(servers.flatMap((server) => server.addresses))
for (const [index, address] of [...addresses].entries()) addAddress(address, index)

for (const [index, { host, port, addresses }] of servers.entries()) {
  const listen = (address: string): Promise<unknown> =>
    once(proxyTo({ path: `./${index}` }).listen(port, address), "listening")
  // One address is enough: a machine may have no IPv6, and two names may stand for one server.
  const results = await Promise.allSettled(addresses.map(listen))
  const isServed = results.some((result) => result.status === "fulfilled" || result.reason.code === "EADDRINUSE")
  if (results.length > 0 && !isServed) {
    console.error(`cannot listen as ${host}:${port}`)
    process.exit(1)
  }
}

process.stdin.on("end", () => process.exit()).pipe(process.stdout)
