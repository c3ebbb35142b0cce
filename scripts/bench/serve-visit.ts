/** `serve-visit.ts CLI open|idle` starts `serve` here. It prints the first page's milliseconds, or the percent of a core that an open one takes. */
import { readFileSync } from "node:fs"

const SETTLE_MS = 5000
const IDLE_SECONDS = 20

const [cli = "", measure] = process.argv.slice(2)
const server = Bun.spawn([cli, "serve", "--json"], { stderr: "ignore" })
const { value = [] } = await server.stdout.getReader().read()
const { url } = JSON.parse(Buffer.from(value).toString()) as { url: string }

const firstPage = async (): Promise<number> => {
  const began = performance.now()
  const page = await (await fetch(url)).text()
  if (!page.includes("Keep busy")) throw new Error(`The page lists no loop: ${page}`)
  return performance.now() - began
}

/** Hundredths of a second, of the server and of the processes that it has started. Linux only. */
const cpuTicks = (): number =>
  readFileSync(`/proc/${server.pid}/stat`, "utf8")
    .split(" ")
    .slice(13, 17)
    .reduce((sum, ticks) => sum + Number(ticks), 0)

const idle = async (): Promise<number> => {
  const socket = new WebSocket(url.replace("http", "ws"), { headers: { origin: new URL(url).origin } })
  await Bun.sleep(SETTLE_MS)
  const before = cpuTicks()
  await Bun.sleep(IDLE_SECONDS * 1000)
  if (socket.readyState !== WebSocket.OPEN) throw new Error("The page is not connected")
  return (cpuTicks() - before) / IDLE_SECONDS
}

try {
  console.log(await (measure === "idle" ? idle() : firstPage()))
} finally {
  server.kill()
}
