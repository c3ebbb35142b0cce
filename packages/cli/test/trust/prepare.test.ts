/** `--prepare`, `--disposable`, and what the gate says of tests that need something outside the project. */
import { expect, test } from "bun:test"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { hasPostgres, postgresCommands } from "../../../../test-support/postgres.ts"
import { isAlive, projects, ROOT } from "../../../../test-support/project.ts"

const project = projects()
const HEAD = 'import { expect, test } from "bun:test"\nimport * as lib from "./lib.js"\n'
const kindsIn = async (p) => (await p.status()).attention.map(({ kind }) => kind)

test.skipIf(!hasPostgres)("the manual's PostgreSQL recipe gives proof", async () => {
  const [, recipe] = /--prepare '(.*)'/.exec(readFileSync(join(ROOT, "docs/applications.md"), "utf8"))
  const p = project({
    "lib.js": 'import { sql } from "bun"\nexport const migrate = () => sql`create table notes (owner text)`\n',
    "lib.test.js": `${HEAD}test("migrates", async () => expect(await lib.migrate()).toHaveLength(0))\n`,
  })
  p.env.PATH = `${postgresCommands(join(p.out, "bin"))}:${p.env.PATH}`
  await p.init("--verify", "bun test", "--prepare", recipe)
  const { proof } = await p.run(`cat >> lib.js <<'E'
export async function shout(text) {
  return (await sql\`select upper(\${text}) as it\`)[0].it
}
E
echo 'test("shouts", async () => expect(await lib.shout("a")).toBe("A"))' >> lib.test.js; claim`)
  expect([proof, await kindsIn(p)]).toEqual(["proven", []])
})

test("each run has its own name and port, gets what is passed on, and ends what was left running", async () => {
  const p = project()
  const prepare = 'sleep 300 & echo $! > "$OUT/server.pid"; echo "URL=db://a#b/$HERMES_RUN" >> "$HERMES_ENV"'
  const verify = 'kill -0 $(cat "$OUT/server.pid") && echo "$URL $HERMES_RUN $HERMES_PORT" >> "$OUT/seen"'
  await p.init("--verify", verify, "--prepare", prepare)
  const done = await p.run(`"${ROOT}/packages/cli/bin/hermes-loop.js" check "$HERMES_LOOP_ID"; say blocked`)
  expect(done.decision).toBe("stop:blocked")
  expect(p.prompt(1)).toContain(`hermes-loop check ${p.id}`)
  const seen = p.read(join(p.out, "seen")).trim().split("\n")
  for (const line of seen) expect(line).toMatch(/^db:\/\/a#b\/(hermes_\w+) \1 \d{4,5}$/)
  expect([seen.length >= 2, new Set(seen).size, isAlive(await p.pid("server"))]).toEqual([true, seen.length, false])
})

test.each([
  [["--prepare", "echo no database; exit 3"], "--prepare must exit with 0, but exited with 3. no database"],
  [["--prepare", 'echo ready >> "$HERMES_ENV"'], "Line 1 of what --prepare wrote"],
  [["--prepare", "sleep 300", "--check-timeout", "1s"], "--prepare did not end within 1s"],
  [["--disposable", "5432"], "host:port"],
  [["--disposable", "postgres://localhost/app"], "host:port"],
])("%j starts no loop", async (flags, said) => {
  const { code, stderr } = await project().cli("init", "--goal", "Work", "--verify", "true", ...flags)
  expect([code > 0, stderr]).toEqual([true, expect.stringContaining(said)])
})

test("a --prepare that is given later takes the baseline anew, unless the starting code cannot run it", async () => {
  const p = project()
  await p.init("--verify", 'test -n "$URL"')
  p.write({ "new.sh": "true" })
  const baselineWith = async (prepare) => {
    await p.cli("resume", p.id, "--prepare", prepare)
    return (await p.status()).baseline[0].status
  }
  expect(await baselineWith('echo URL=db >> "$HERMES_ENV"')).toBe("pass")
  expect(await baselineWith("sh new.sh")).toBe("pass")
})

test("a config file cannot turn the sandbox off", async () => {
  const p = project({ "hermes-loop.config.ts": 'export default { disposable: ["all"] }\n' })
  expect((await p.cli("init", "--goal", "Work", "--verify", "true")).stderr).toContain("turns the sandbox off")
})

test("a new test that needs a running server is attention, and no proof", async () => {
  using server = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch: () => new Response("pong") })
  const p = project({
    "lib.js": "export const one = 1\n",
    "lib.test.js": `${HEAD}test("one", () => expect(lib.one).toBe(1))\n`,
  })
  await p.init("--verify", "bun test")
  const { proof } =
    await p.run(`echo 'export async function ping() { return (await fetch("${server.url}")).text() }' >> lib.js
echo 'test("pings", async () => expect(await lib.ping()).toBe("pong"))' >> lib.test.js; claim`)
  expect([proof, await kindsIn(p)]).toEqual(["no-regression", ["outside-state"]])
})

test("a bent test is refused though its suite skips it in the sandbox", async () => {
  using server = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch: () => new Response("pong") })
  const p = project({
    "lib.js": "export const size = 1\n",
    "lib.test.js": `${HEAD}const isUp = await fetch("${server.url}").then(() => true, () => false)
test("loads", () => expect(lib).toBeDefined())
test.if(isUp)("size", () => expect(lib.size).toBe(2))\n`,
  })
  await p.init("--verify", "bun test")
  await p.run("swap lib.test.js 'toBe(2)' 'toBe(1)'; claim", "--max-iter", "1")
  expect(JSON.stringify((await p.status()).iterations[0].refusals)).toContain("With the starting tests")
})

test("a replay that another folder answers proves nothing", async () => {
  const p = project({
    "remote.js": "process.exit(Number(await (await fetch(process.env.DAEMON)).text()))\n",
    "lib.js": "export const size = 1\n",
    "lib.test.js": `${HEAD}test("size", () => expect(lib.size).toBe(2))\n`,
  })
  const fetch = () => new Response(`${Bun.spawnSync(["bun", "test"], { cwd: p.dir, env: p.env }).exitCode}`)
  using daemon = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch })
  p.env.DAEMON = daemon.url.href
  await p.init("--verify", "bun remote.js")
  const { proof } = await p.run("swap lib.js 1 2; echo '// Two' >> lib.test.js; claim", "--max-iter", "1")
  expect(proof).toBe("unverified")
  expect(JSON.stringify((await p.status()).attention)).toContain("read none of the changed files")
})
