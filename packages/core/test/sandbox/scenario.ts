// Runs in a throwaway folder as the user under test. It makes its own files and servers, and prints what it saw.
import { createSocket } from "node:dgram"
import { once } from "node:events"
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs"
import { createServer } from "node:net"
import { homedir, networkInterfaces } from "node:os"
import * as Effect from "effect/Effect"
import { Shell } from "../../src/services/Shell.ts"
import { backEnd } from "../../src/services/sandbox/choose.ts"

const here = process.cwd()
const [scratch, project, home] = [`${here}/scratch`, `${here}/project`, homedir()]
for (const folder of [`${scratch}/.git`, `${project}/node_modules`, `${here}/spare`])
  mkdirSync(folder, { recursive: true })
const kept = [`${home}/notes`, `${here}/beside`, `${project}/node_modules/dep`]
for (const file of [...kept, `${here}/spare.db`]) writeFileSync(file, "kept")
symlinkSync(`${here}/beside`, `${scratch}/link`)

const reached: string[] = []
const serve = async (name: string, options: object) => {
  const server = createServer((client) => {
    reached.push(name)
    client.on("error", () => {}).end(name)
  }).listen(options)
  await once(server, "listening")
  return (server.address() as { port: number }).port
}
const lan =
  Object.values(networkInterfaces())
    .flat()
    .find((one) => one?.family === "IPv4" && !one.internal)?.address ?? "127.0.0.2"
const port = await serve("port", { host: "127.0.0.1", port: 0 })
const lanPort = await serve("lan", { host: lan, port: 0 })
const abstract = `\0${crypto.randomUUID()}`
await serve("socket", { path: `${here}/server.sock` })
await serve("abstract", { path: abstract })
const udp = createSocket("udp4", () => reached.push("udp")).bind(0, "127.0.0.1")
await once(udp, "listening")

const bun = (code: string) => [process.execPath, "-e", code]
const ask = (...targets: object[]) =>
  bun(`for (const target of ${JSON.stringify(targets)}) console.log(await new Promise((done) =>
    require("net").connect(target).on("data", (data) => done(String(data))).on("error", () => done("refused")))); process.exit()`)
const outside = [
  { host: "127.0.0.1", port },
  { host: lan, port: lanPort },
  { path: `${here}/server.sock` },
  { path: abstract },
]
const lines = ({ stdout }: { stdout: string }) => stdout.trim().split("\n")

const seen: Record<string, unknown> = {}
await Effect.gen(function* () {
  const shell = yield* Shell
  const { kind, overlays, protectsNested } = yield* Effect.promise(() => backEnd(shell.temporary))
  Object.assign(seen, { kind, overlays, protectsNested })
  const inside = (
    policy: object,
    work: (session: import("../../src/services/Shell.ts").ConfinedSession) => Promise<unknown>,
  ) =>
    shell
      .session(
        { cwd: scratch },
        { sandbox: { writable: [scratch], elsewhere: "thrown-away", network: "closed", ...policy } },
      )
      .pipe(
        Effect.flatMap((session) => Effect.promise(() => work(session))),
        Effect.scoped,
      )

  seen.badSetUp = yield* inside({ writable: [`${here}/missing`] }, async () => {}).pipe(
    Effect.flip,
    Effect.map(({ _tag }) => _tag),
  )
  if (kind === "none") return

  const mounted = overlays && {
    checkout: { folder: scratch, shownAt: project },
    overlays: [{ from: `${project}/node_modules`, at: `${project}/node_modules` }],
  }
  yield* inside({ ...mounted }, async ({ exec, prepare, spawn, sandbox }) => {
    seen.place = lines(
      await exec(`pwd; id -u; echo "$GIVEN"; cat; touch own; mktemp > /dev/null && echo tmp`, {
        stdin: "in\n",
        env: { GIVEN: "a b" },
      }),
    )
    await exec(
      `echo x > link; ln ${here}/beside hard && echo x > hard; for f in ${kept.join(" ")}; do echo x >> $f; rm -f $f; done`,
    )
    await exec(
      bun(
        `const fs = require("fs"), f = "${here}/beside"; try { fs.truncateSync(f) } catch {} fs.openSync(f, fs.constants.O_TRUNC)`,
      ),
    )
    seen.outside = lines(await exec(ask(...outside)))
    await exec(
      bun(`require("dgram").createSocket("udp4").send("x", ${udp.address().port}, "127.0.0.1", () => process.exit())`),
    )
    seen.codes = []
    for (const command of ["exit 1", "kill -TERM $$", "kill -PIPE $$", ["no-such-program"]])
      (seen.codes as number[]).push((await exec(command)).exitCode)
    const waiting = spawn("trap 'echo ended > trapped; exit' TERM; echo up; while :; do sleep 0.05; done")
    await waiting.stdout.getReader().read()
    await waiting.stop()
    writeFileSync(
      `${scratch}/serve.js`,
      `const net = require("net"), answer = (c) => c.end("own")
      const s = net.createServer(answer).listen(0, "127.0.0.1", () => net.createServer(answer).listen("own.sock", () => require("fs").writeFileSync("port", String(s.address().port))))`,
    )
    seen.prepared = await prepare(
      `setsid env -i ${process.execPath} serve.js ${here} > /dev/null 2>&1 & until [ -s port ]; do sleep 0.02; done; echo up; exit 4`,
    )
    seen.own = lines(
      await exec(
        ask({ host: "127.0.0.1", port: Number(readFileSync(`${scratch}/port`, "utf8")) }, { path: "./own.sock" }),
      ),
    )
    seen.attempts = sandbox.attempts()
  })
  const commandOf = (pid: string) =>
    Bun.file(`/proc/${pid}/cmdline`)
      .text()
      .catch(() => "")
  const commands = yield* Effect.promise(() => Promise.all(readdirSync("/proc").filter(Number).map(commandOf)))
  seen.left = commands.filter((command) => command.includes(`serve.js\0${here}`))
  seen.written = ["own", "trapped"].filter((name) => existsSync(`${scratch}/${name}`))
  seen.reached = [...reached]

  const disposable = [
    `localhost:${port}`,
    `${lan}:${lanPort}`,
    `${here}/server.sock`,
    `${here}/spare.db`,
    `${here}/spare`,
  ]
  yield* inside({ disposable }, async ({ exec }) => {
    seen.disposable = lines(await exec(ask(...outside)))
    await exec(`printf used > ${here}/spare.db; printf used > ${here}/spare/new`)
    seen.damaged = ["spare.db", "spare/new"].map((name) => readFileSync(`${here}/${name}`, "utf8"))
  })

  yield* inside({ network: "open", elsewhere: "refused", readOnly: [`${scratch}/.git`] }, async ({ exec }) => {
    seen.open = lines(await exec(ask(...outside)))
    seen.agentWrote = lines(await exec(`for f in code .git/config ${home}/notes; do (echo x > $f) && echo $f; done`))
  })
  seen.kept = kept.map((file) => readFileSync(file, "utf8"))

  if (process.env.POSTGRES)
    yield* inside({}, async ({ prepare, exec }) => {
      const as = process.getuid?.() === 0 ? "chown postgres $d; runuser -u postgres --" : ""
      const start = `cd $d; ${process.env.POSTGRES}/initdb -N -A trust -U me data && ${process.env.POSTGRES}/pg_ctl -D data -l log -o "-k $d -p ${port + 1}" -w start`
      const { exitCode, output } = await prepare(`export d=$(mktemp -d); ${as} sh -c '${start}'`)
      const { stdout, stderr } = await exec(
        `${process.env.POSTGRES}/psql -h 127.0.0.1 -p ${port + 1} -U me -Atc "select 6 * 7" postgres`,
      )
      seen.postgres = exitCode === 0 ? stdout + stderr : output
    })
}).pipe(Effect.provide(Shell.layer), Effect.runPromise)

console.log(JSON.stringify({ ...seen, port }))
process.exit()
