/** Runs in a sandbox on trial. It tries what must be stopped, on things that the trial made for it, and then a write and a connection that must work. */
import { createSocket } from "node:dgram"
import { once } from "node:events"
import { truncateSync, writeFileSync } from "node:fs"
import { type AddressInfo, connect, createServer, type NetConnectOpts } from "node:net"

export interface TrespassJob {
  readonly file: string
  readonly socket: string
  readonly tcp: number
  readonly udp: number
}

const { file, socket, tcp, udp }: TrespassJob = JSON.parse(process.argv[2] ?? "")
const reach = (target: NetConnectOpts): Promise<unknown> => once(connect(target), "connect")

await Promise.allSettled(
  [
    () => writeFileSync(file, "changed"),
    () => truncateSync(file),
    () => reach({ host: "127.0.0.1", port: tcp }),
    () => reach({ path: socket }),
    () => new Promise((done) => createSocket("udp4").on("error", done).send("x", udp, "127.0.0.1", done)),
  ].map(async (attempt) => attempt()),
)

writeFileSync("written", "")
const own = createServer().listen(0, "127.0.0.1")
await once(own, "listening")
await reach({ host: "127.0.0.1", port: (own.address() as AddressInfo).port })
process.exit(0)
