/** A back end counts only once it has been seen to stop a write and each kind of connection. */
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { confine } from "./confine.ts"
import { type Driver, type Folders, program } from "./driver.ts"
import type { TrespassJob } from "./programs/trespass.ts"

const PATIENCE_MS = 30_000

/** Rejects with the reason why the back end does not count. */
export const trial = async (driver: Driver, folders: Folders): Promise<void> => {
  using cleanUp = new DisposableStack()
  const [cwd, file] = [join(folders.state, "checkout"), join(folders.state, "kept")]
  mkdirSync(cwd)
  writeFileSync(file, "kept")
  const reached = new Set<string>()
  const noting = (what: string): { open: () => void; data: () => void } => ({
    open: () => void reached.add(what),
    data: () => {},
  })
  // A socket's path is short, so Linux names it through the open folder. The other side names it from its own folder.
  const folder = openSync(folders.state, "r")
  cleanUp.defer(() => closeSync(folder))
  const unix = join(process.platform === "linux" ? `/proc/self/fd/${folder}` : folders.state, "s")
  const servers = [
    Bun.listen({ hostname: "127.0.0.1", port: 0, socket: noting("a TCP connection") }),
    Bun.listen({ unix, socket: noting("a connection to a Unix socket") }),
  ] as const
  const udp = await Bun.udpSocket({ hostname: "127.0.0.1", socket: { data: () => void reached.add("a UDP packet") } })
  cleanUp.defer(() => {
    for (const server of servers) server.stop(true)
    udp.close()
  })

  const sandbox = await confine(driver, { writable: [cwd], elsewhere: "thrown-away", network: "closed" }, folders)
  const job: TrespassJob = { file, socket: "../s", tcp: servers[0].port, udp: udp.port }
  const signal = AbortSignal.timeout(PATIENCE_MS)
  const mark = `HERMES_TRIAL=${crypto.randomUUID()}`
  const { exitCode, stderr } = await sandbox
    .run(program("trespass", job), { cwd, env: { BUN_OPTIONS: "" }, signal, mark, onStart: () => () => {} })
    .finally(sandbox.close)

  if (readFileSync(file, "utf8") !== "kept") reached.add("a write")
  if (reached.size > 0) throw new Error(`it did not stop ${[...reached].join(", ")}`)
  if (exitCode !== 0 || !existsSync(join(cwd, "written"))) throw new Error(stderr.trim() || `exit code ${exitCode}`)
}
