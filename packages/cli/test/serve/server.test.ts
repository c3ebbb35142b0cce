/** Whom the live page lets in, and what it lets them do. */
import { expect, test } from "bun:test"
import { chmodSync } from "node:fs"
import { connect } from "node:net"
import { join } from "node:path"
import { createInterface } from "node:readline"
import { freePort } from "../../../../test-support/postgres.ts"
import { MENDED, projects, until } from "../../../../test-support/project.ts"
import { CLAIM, serve, tripled } from "./support.ts"

const project = projects()

/** By hand, since `fetch` tidies a path and sets some headers itself. */
const statusOf = (url: string, path: string, headers = {}, method = "GET") =>
  new Promise((resolve, reject) => {
    const { host, hostname, port } = new URL(url)
    const lines = Object.entries({ Host: host, ...headers }).map(([name, value]) => `${name}: ${value}\r\n`)
    const socket = connect(Number(port), hostname).on("error", reject)
    socket.write(`${method} ${path} HTTP/1.1\r\n${lines.join("")}\r\n`)
    createInterface(socket).once("line", (line) => {
      socket.destroy()
      resolve(Number(line.split(" ")[1]))
    })
  })

const choose = async ({ url, origin }, id, name, shown = "", note = "") =>
  (await fetch(url + id, { method: "POST", headers: { origin }, body: JSON.stringify({ name, shown, note }) })).json()

const shownFor = async ({ url }, id, name) =>
  new RegExp(`data-name="${name}" data-shown="(.*?)"`).exec(await (await fetch(url + id)).text())?.[1]

test("it needs its secret, its own host name and its own origin, and serves no file", async () => {
  const p = project()
  await p.init(...MENDED)
  const { url, origin, secret } = await serve(p)
  const [home, loop] = [`/${secret}/`, `/${secret}/${p.id}`]
  const socket = {
    Upgrade: "websocket",
    Connection: "Upgrade",
    "Sec-WebSocket-Version": 13,
    "Sec-WebSocket-Key": btoa("sixteen bytes, y"),
  }
  const cases = [
    [200, home],
    [200, loop],
    [101, loop, { ...socket, Origin: origin }],
    [404, "/"],
    [404, `/${p.id}`],
    [404, `/${secret.slice(1)}x/`],
    [404, `${home}loop-none`],
    [404, `${home}package.json`],
    [404, `${loop}/log`],
    [404, `${home}loop-%2e%2e%2fstore.db`],
    [421, home, { Host: "example.invalid" }],
    [403, home, { Origin: "http://example.invalid" }],
    [403, loop, { ...socket, Origin: "http://127.0.0.1:1" }],
    [403, loop, socket],
    [403, loop, { "Content-Length": 0 }, "POST"],
    [403, loop, { "Content-Length": 0, Origin: "null" }, "POST"],
    [400, loop, { "Content-Length": 0, Origin: origin }, "POST"],
  ]
  for (const [status, ...request] of cases)
    expect([await statusOf(url, ...request), request]).toEqual([status, request])
  const policy = (await fetch(url)).headers.get("content-security-policy")
  expect(policy).toMatch(/^default-src 'none'.*script-src 'sha256-[^ ]+';.*frame-ancestors 'none'/)
  expect(policy).not.toContain("unsafe")

  const taken = await p.cli("serve", "--port", new URL(url).port)
  expect([taken.code, taken.stdout, taken.stderr]).toEqual([2, "", expect.stringContaining("another --port")])
})

test("--open hands the browser an address that works once, and the secret is in no file", async () => {
  const p = project()
  await p.init(...MENDED)
  for (const name of ["open", "wslview"]) {
    await Bun.write(join(p.out, "bin", name), '#!/bin/sh\nenv > "$OUT/env"; echo "$1" > "$OUT/opened"\n')
    chmodSync(join(p.out, "bin", name), 0o755)
  }
  p.env.PATH = `${p.out}/bin:${p.env.PATH}`
  const server = await serve(p, "--open")
  await until(() => p.count("opened") > 0, "the browser")
  const opened = p.read(join(p.out, "opened")).trim()
  expect((await fetch(opened)).url).toBe(server.url)
  expect((await fetch(opened)).status).toBe(404)

  expect(await choose(server, p.id, "steer", "", "--help")).toEqual({ result: "done" })
  expect((await p.status()).steering).toEqual(["--help"])
  server.child.kill()
  expect(await server.child.stderr.text()).not.toContain(server.secret)
  expect(p.sh(`grep -rlF -- '${server.secret}' "$OUT" || true`)).toBe("")
})

test("an agent cannot start it", async () => {
  const p = project()
  await p.init(...MENDED, "--max-iter", "1")
  const refused = { code: 1, stdout: "", stderr: expect.stringContaining("An agent cannot start") }
  for (const name of ["HERMES_ITERATION", "CLAUDECODE", "CODEX_THREAD_ID", "GEMINI_CLI", "OPENCODE"])
    expect(await p.spawn(["serve"], { env: { [name]: "1" } }).result).toMatchObject(refused)
})

test("an approval is for the changes that were shown, and for no later ones", async () => {
  const p = project()
  await p.init("--verify", "bun test")
  await p.run(`if [ $CALL = 1 ]; then ${tripled(3)}; else ${tripled(4)}; fi; ${CLAIM}`)
  const server = await serve(p)
  const [first, firstNo] = [await shownFor(server, p.id, "approve"), await shownFor(server, p.id, "refuse")]
  expect(first).toBe((await p.status()).approval.digest)
  expect(await choose(server, p.id, "refuse", firstNo, " ")).toEqual({ result: "needsNote" })
  expect(await choose(server, p.id, "refuse", firstNo, "Four times")).toEqual({ result: "done" })
  expect((await p.cli("wait", p.id)).stdout).toContain("APPROVAL:pending")
  expect(p.prompt(2)).toContain("Four times")

  expect(await choose(server, p.id, "approve", first)).toEqual({ result: "outdated" })
  expect(await choose(server, p.id, "refuse", firstNo, "Again")).toEqual({ result: "outdated" })
  expect((await p.cli("approve", p.id, "--digest", first)).stderr).toContain("other changes")
  const second = await shownFor(server, p.id, "approve")
  p.write({ "unseen.txt": "" })
  expect(await choose(server, p.id, "approve", second)).toEqual({
    result: "failed",
    text: expect.stringContaining("has changed since"),
  })
  expect((await p.status()).approval.state).toBe("pending")
  p.sh("rm unseen.txt")
  expect(await choose(server, p.id, "approve", second)).toEqual({ result: "done" })
  expect((await p.status()).finishReason).toBe("goal-met")

  const pageNow = async () => (await fetch(server.url + p.id)).text()
  expect(await pageNow()).toContain("git merge")
  p.sh(`git switch -q stable; git merge -q loop/${p.id}`)
  expect(await pageNow()).not.toContain("git merge")
  await until(() => p.read(`.hermes/loops/${p.id}/report.html`).includes("merged into stable"), "the page on the disk")
})

test("a loop in a worktree does not take the page for a server of the project", async () => {
  const p = project()
  await serve(p)
  const port = freePort()
  const listen = `Bun.serve({ hostname: "127.0.0.1", port: ${port}, fetch: () => new Response() }); console.log("up")`
  const dev = Bun.spawn([process.execPath, "-e", listen], { cwd: p.dir })
  p.children.push(dev)
  await dev.stdout.getReader().read()
  const { stderr } = await p.cli("run", "Mend it", "--worktree", "--agent-cmd", "true", "--max-iter", "1")
  expect(stderr).toContain(`is running: localhost:${port}.`)
})
