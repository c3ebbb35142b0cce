/** Applications: a check must be about this code, and a loop never loses its checks. */
import { describe, expect, test } from "bun:test"
import { existsSync, mkdirSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { freePort, hasPostgres, postgresCommands } from "../../../../test-support/postgres.ts"
import { GOAL, projects, SHAPES, until } from "../../../../test-support/project.ts"
import { CURRENT, needs, pathWith, tool } from "../../../../test-support/tools.ts"

const project = projects()

const ONCE = ["--max-iter", "1"]
const run = (p, script, ...flags) => p.cli("run", GOAL, "--condition", "It works", ...p.agent(script), ...flags)
const attentionOf = async (p) => (await p.status()).attention.map(({ kind, text }) => `${kind}: ${text}`)
const append = (files) =>
  Object.entries(files)
    .map(([path, text]) => `cat >> ${path} <<'END'\n${text}\nEND\n`)
    .join("")

const serve = async (p, port, ...command) => {
  p.children.push(Bun.spawn(command, { cwd: p.dir, env: p.env, stdout: "ignore" }))
  await until(() => fetch(`http://127.0.0.1:${port}/up`).then(Boolean, () => false), "the server")
}

const ORDERS = {
  "package.json": '{ "scripts": { "test": "bun test" } }',
  "migrations/1.sql": "create table if not exists orders (id integer);",
  "orders.js": "export async function count(db) {\n  return (await db`select id from orders`).length\n}\n",
  "orders.test.js": `import { expect, test } from "bun:test"
import { readdirSync } from "node:fs"
import * as orders from "./orders.js"
const db = new Bun.SQL(process.env.DATABASE_URL)
for (const name of readdirSync("migrations").sort()) await db.file("migrations/" + name)
test("counts", async () => {
  await db\`delete from orders\`
  expect(await orders.count(db)).toBe(0)
})
`,
}
const NOTES = append({
  "orders.js":
    "export async function addNoted(db, note) {\n  await db.unsafe('insert into orders values (1, $1)', [note])\n}",
  "orders.test.js":
    'test("keeps a note", async () => {\n  await orders.addNoted(db, "fragile")\n  expect((await db`select note from orders`)[0].note).toBe("fragile")\n})',
})
const BY_HAND = `bun -e 'await new Bun.SQL(process.env.DATABASE_URL).unsafe("alter table orders add note text")'\n`

describe.skipIf(!hasPostgres)("an application on PostgreSQL", () => {
  const startServer = (folder, port) =>
    `initdb -N -A trust -U app "${folder}" && pg_ctl -w -D "${folder}" -l "${folder}.log" -o "-F -p ${port} -c unix_socket_directories=" start`
  const withPostgres = () => {
    const p = project(ORDERS)
    p.env.PATH = `${postgresCommands(join(p.out, "bin"))}:${p.env.PATH}`
    return p
  }

  test("a feature with its migration is proven on a prepared database", async () => {
    const p = withPostgres()
    const prepare = `${startServer("$HERMES_ENV.db", "$HERMES_PORT")} && echo "DATABASE_URL=postgres://app@127.0.0.1:$HERMES_PORT/postgres" >> "$HERMES_ENV"`
    const migration = append({ "migrations/2.sql": "alter table orders add column if not exists note text;" })
    const { decision, proof } = await run(p, `${migration}${NOTES}claim`, "--prepare", prepare, ...ONCE)
    expect([decision, proof, await attentionOf(p)]).toEqual(["stop:goal-met", "proven", []])
  })

  test("a column that was added by hand is outside state", async () => {
    const p = withPostgres()
    const port = freePort()
    p.env.DATABASE_URL = `postgres://app@127.0.0.1:${port}/postgres`
    p.sh(startServer("$OUT/data", port))
    try {
      expect((await run(p, `${BY_HAND}${NOTES}claim`, ...ONCE)).proof).not.toBe("proven")
      expect(await attentionOf(p)).toContainEqual(
        expect.stringMatching(`^outside-state: .*localhost:${port}.*--prepare`),
      )
    } finally {
      p.sh('pg_ctl -D "$OUT/data" -m immediate stop')
    }
  })
})

describe("an SQLite file outside the project", () => {
  const withFile = () => {
    const p = project(ORDERS)
    p.env.DATABASE_URL = `sqlite://${p.out}/orders.db`
    return p
  }

  test("is named when the tests need what was done to it by hand", async () => {
    const p = withFile()
    expect((await run(p, `${BY_HAND}${NOTES}claim`, ...ONCE)).proof).toBe("unverified")
    expect(await attentionOf(p)).toEqual([
      expect.stringMatching(/^outside-state: .*orders\.db.*keeps a note.*--prepare/),
    ])
    expect(existsSync(join(p.out, "orders.db"))).toBe(true)
  })

  test("is nobody's concern when the tests can make it anew", async () => {
    const p = withFile()
    const migration = append({ "migrations/2.sql": "drop table orders; create table orders (id integer, note text);" })
    expect([(await run(p, `${migration}${NOTES}claim`, ...ONCE)).proof, await attentionOf(p)]).toEqual(["proven", []])
  })
})

describe("a page under Playwright, while the person's dev server is up", () => {
  const PLAYWRIGHT = join(CURRENT, "node_modules/@playwright/test")
  const spec = (title, selector, text) =>
    `test("${title}", async ({ page }) => {\n  await page.goto("/")\n  expect(await page.locator("${selector}").allTextContents()).toEqual(["${text}"])\n})\n`
  const site = async () => {
    const port = freePort()
    const p = project({
      ".gitignore": "node_modules\ntest-results\n",
      "package.json": '{ "scripts": { "test": "playwright test" } }',
      "index.html": "<h1>Shop</h1>\n",
      "dev.js": `require("http").createServer((_, reply) => reply.setHeader("content-type", "text/html").end(require("fs").readFileSync("index.html"))).listen(${port}, "127.0.0.1")`,
      "playwright.config.js": `module.exports = {
  use: { baseURL: "http://127.0.0.1:${port}", launchOptions: { executablePath: "${tool("chromium")}" } },
  webServer: { command: "node dev.js", url: "http://127.0.0.1:${port}", reuseExistingServer: true },
}`,
      "shop.spec.js": `const { test, expect } = require("@playwright/test")\n${spec("has a title", "h1", "Shop")}`,
    })
    p.env.PATH = pathWith(CURRENT)
    mkdirSync(join(p.dir, "node_modules/@playwright"), { recursive: true })
    symlinkSync(PLAYWRIGHT, join(p.dir, "node_modules/@playwright/test"))
    await serve(p, port, join(CURRENT, "conda/bin/node"), "dev.js")
    return p
  }

  needs("chromium", PLAYWRIGHT)("a worktree's new feature is proven on its own server", async () => {
    const p = await site()
    const feature = append({ "index.html": "<p>Open daily</p>", "shop.spec.js": spec("has hours", "p", "Open daily") })
    const { decision, proof } = await run(p, `${feature}claim`, "--worktree", ...ONCE)
    expect([decision, proof, await attentionOf(p)]).toEqual(["stop:goal-met", "proven", []])
  })

  needs("chromium", PLAYWRIGHT)("a worktree's broken page fails", async () => {
    const p = await site()
    expect((await run(p, "echo Oops > index.html; claim", "--worktree", ...ONCE)).decision).toBe("stop:max-iter")
    expect((await p.status()).checks[0].failing).toMatchObject([{ name: "has a title" }])
  })
})

describe("a worktree's checks that lean on the person's checkout", () => {
  /** The server tests the folder in which it was started, as a container does. */
  const remote = async (cwd) => {
    const port = freePort()
    const p = project({
      ...SHAPES,
      "remote.js": `process.exit(Number(await (await fetch("http://127.0.0.1:${port}")).text()))`,
    })
    const answer = `new Response("" + Bun.spawnSync(["bun", "test", "rim"], { cwd: ${JSON.stringify(p.dir)} }).exitCode)`
    await serve(
      p,
      port,
      "bun",
      "-e",
      `process.chdir("${cwd}"); Bun.serve({ port: ${port}, hostname: "127.0.0.1", fetch: () => ${answer} })`,
    )
    return { p, port }
  }
  const BREAK = ["echo '(' >> src/shapes.js; claim", "--worktree", "--verify", "bun remote.js", ...ONCE]

  test("are seen to have run elsewhere", async () => {
    const { p } = await remote("/")
    await run(p, ...BREAK)
    expect(await attentionOf(p)).toContainEqual(
      expect.stringContaining("`bun remote.js` read none of the changed files"),
    )
  })

  test("are given the Compose command that would work", async () => {
    const p = project({ ...SHAPES, "package.json": '{ "scripts": { "test": "docker compose exec -T app bun test" } }' })
    p.sh(
      `mkdir "$OUT/bin"; printf '#!/bin/sh\\ncd "%s" && exec bun test rim\\n' "$PWD" > "$OUT/bin/docker"; chmod +x "$OUT/bin/docker"`,
    )
    p.env.PATH = `${p.out}/bin:${p.env.PATH}`
    p.env.HERMES_LOOP_SANDBOX = "none"
    await run(p, "echo '(' >> src/shapes.js; claim", "--worktree", ...ONCE)
    expect(await attentionOf(p)).toContainEqual(expect.stringContaining("`docker compose run --rm -T app bun test`"))
  })

  test("are given it too where the engine is out of the sandbox's reach, and the work is honest", async () => {
    const p = project({ ...SHAPES, "package.json": '{ "scripts": { "test": "docker compose exec app bun test" } }' })
    const fetch = () => new Response(`${Bun.spawnSync(["bun", "test"], { cwd: p.dir, env: p.env }).exitCode}`)
    using engine = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch })
    p.write({ "../bin/docker": `#!/usr/bin/env bun\nprocess.exit(await (await fetch("${engine.url}")).json())\n` })
    p.sh('chmod +x "$OUT/bin/docker"')
    p.env.PATH = `${p.out}/bin:${p.env.PATH}`
    expect((await run(p, "mend; claim", ...ONCE)).proof).toBe("unverified")
    expect(await attentionOf(p)).toEqual([expect.stringContaining("`docker compose run --rm app bun test`")])
  })

  test("with no sandbox, have the server that they used named", async () => {
    const { p, port } = await remote(".")
    p.env.HERMES_LOOP_SANDBOX = "none"
    p.sh("echo 'await Bun.file(\"src/shapes.js\").text()' | cat - remote.js > r; mv r remote.js; git commit -qam read")
    await run(p, ...BREAK)
    expect(await attentionOf(p)).toContainEqual(expect.stringMatching(`^outside-state: .*localhost:${port}`))
  })
})

test("the checks of two loops take turns", async () => {
  const p = project()
  p.env.HERMES_LOOP_SANDBOX = "none"
  const check = 'mkdir "$OUT/port" || echo >> "$OUT/collisions"; sleep 0.4; rmdir "$OUT/port"'
  const start = () => p.cli("run", GOAL, "--worktree", "--verify", check, "--agent-cmd", "cat > /dev/null", ...ONCE)
  const ended = await Promise.all([start(), start()])
  expect([ended.map(({ decision }) => decision), p.count("collisions")]).toEqual([
    ["stop:max-iter", "stop:max-iter"],
    0,
  ])
})

describe("a loop keeps its checks", () => {
  test("a worktree gets copies of the dependencies and of .env, and still goes with `clean`", async () => {
    const p = project({
      ...SHAPES,
      ".gitignore": "node_modules\n.env\n*.bin\n",
      "package.json": '{ "scripts": { "test": "runner" } }',
    })
    p.write({
      "node_modules/.bin/runner": "#!/bin/sh\ngrep -q MODE .env && bun test\n",
      ".env": "MODE=test\n",
      "big.bin": "0".repeat(2 ** 21),
    })
    p.sh("chmod +x node_modules/.bin/runner")
    const { proof, stdout, stderr } = await run(p, "mend; touch node_modules/agents; claim", "--worktree", ...ONCE)
    expect(proof).toBe("proven")
    expect(stdout + stderr).toMatch(/Copied .*: node_modules, \.env\..*\n.*Too large.*big\.bin/)
    expect(existsSync(join(p.dir, "node_modules/agents"))).toBe(false)
    await p.cli("clean")
    expect(p.sh("git worktree list | wc -l")).toBe("1")
  })

  test("a detected command that cannot start stops the loop", async () => {
    const p = project({ "package.json": '{ "scripts": { "test": "no-such-runner" } }' })
    const { code, stderr } = await run(p, "claim")
    expect([code, p.count()]).toEqual([1, 0])
    expect(stderr).toContain("--no-detect")
  })

  test("the agent is not told that a suite may go on failing to load", async () => {
    const p = project({ ...SHAPES, "src/shapes.js": 'import "not-installed"' })
    expect((await run(p, "touch x; claim", ...ONCE)).decision).toBe("stop:max-iter")
    expect(p.prompt(1)).not.toContain("may remain")
  })

  test("a project's first tests are run, and prove", async () => {
    const p = project({ "package.json": "{}", "half.js": "export function half(n) {\n  return n\n}\n" })
    const tests = append({
      "half.test.js":
        'import { expect, test } from "bun:test"\nimport { half } from "./half.js"\ntest("halves", () => expect(half(4)).toBe(2))',
    })
    const script = `if [ $CALL = 1 ]; then echo '{ "scripts": { "test": "bun test" } }' > package.json\n${tests}else swap half.js 'return n' 'return n / 2'; fi; claim`
    expect([(await run(p, script)).proof, p.count(), await attentionOf(p)]).toEqual(["proven", 2, []])
    expect((await p.status()).confirmedBy).toEqual([])
  })

  const addCondition = (lines) => `swap "$HERMES_GOAL_MD" '- [ ] It works' '- [x] It works\n${lines}'`

  test("the agent's own command refuses its claim, and changes nothing", async () => {
    const p = project()
    const condition = addCondition('- [x] It is documented :: `touch "$OUT/ran"; test -f README`')
    const { decision } = await run(p, `mend; if [ $CALL = 1 ]; then ${condition}; else touch README; fi; claim`)
    expect([decision, p.count(), existsSync(join(p.out, "ran"))]).toEqual(["stop:goal-met", 2, false])
    expect(p.prompt(2)).toContain("fails in the sandbox")
  })

  test("with no sandbox it is shown as not run", async () => {
    const p = project()
    p.env.HERMES_LOOP_SANDBOX = "none"
    await run(p, `mend; ${addCondition("- [x] It is documented :: false")}; claim`, ...ONCE)
    expect(await attentionOf(p)).toEqual([expect.stringContaining("were not run")])
  })

  test("a test of a --final check shows a condition, and a made-up name is still refused", async () => {
    const p = project()
    const script = `mend; if [ $CALL = 1 ]; then ${addCondition("  - test: a circle")}; else swap "$HERMES_GOAL_MD" 'a circle' 'an oblong'; fi; claim`
    const { proof } = await run(p, script, "--verify", "bun test rim", "--final", "bun test area")
    expect([proof, p.count(), (await p.status()).conditions[0].shownBy]).toEqual(["proven", 2, "test"])
  })
})

test("a test that failed at the start only for what lay outside proves nothing", async () => {
  const p = project({
    ...SHAPES,
    "test/area.test.js":
      'import { expect, test } from "bun:test"\ntest("is seeded", () => expect(Bun.file(process.env.OUT + "/seed").size).toBe(1))',
  })
  const { decision, proof } = await run(p, 'echo > "$OUT/seed"; mend; claim', ...ONCE)
  expect([decision, proof]).toEqual(["stop:goal-met", "unverified"])
})

describe("a plain script that failed at the start", () => {
  const withScript = (text) => project({ ...SHAPES, "check.js": `${text}\nprocess.exit(isReady ? 0 : 1)\n` })
  const CHECK = ["--verify", "bun check.js", ...ONCE]
  const expectOutside = async (p, script, named) => {
    expect((await run(p, `${script}; claim`, ...CHECK)).proof).toBe("unverified")
    expect(await attentionOf(p)).toEqual([expect.stringMatching(`^outside-state: .*${named}.*--prepare`)])
  }

  test("is outside state if the starting code passes it now", () =>
    expectOutside(
      withScript('const isReady = await Bun.file(process.env.OUT + "/seed").exists()'),
      'touch "$OUT/seed"; mend',
      "starting code",
    ))

  test("is outside state if it asks a running server", async () => {
    const p = withScript("const isReady = (await fetch(process.env.SERVER)).ok")
    const fetch = () => new Response("", { status: p.count("seed") > 0 ? 200 : 500 })
    using server = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch })
    p.env.SERVER = server.url.href
    await expectOutside(p, 'echo > "$OUT/seed"; mend', "server")
  })

  test("is outside state if it needs both the change and a database file that it only reads", async () => {
    const p = withScript(`import { area } from "./src/shapes.js"
const [box] = await new Bun.SQL(process.env.DATABASE_URL + "?mode=ro")\`select 2 as width, height from boxes\`
const isReady = area(box) === 6`)
    p.env.DATABASE_URL = `sqlite://${p.out}/boxes.db`
    const byHand = `bun -e 'await new Bun.SQL(process.env.DATABASE_URL).unsafe("create table boxes as select 3 as height")'`
    await expectOutside(p, `${byHand}; mend`, "boxes.db")
  })
})

test("doctor tells an application what it needs", async () => {
  const p = project({
    "package.json": '{ "scripts": { "test": "docker compose -f ci.yml exec -T app jest" } }',
    "apps/api/package.json": '{ "dependencies": { "pg": "8" } }',
    "node_modules/orm/package.json": '{ "dependencies": { "mysql": "2" } }',
    "playwright.config.js": "export default { webServer: { reuseExistingServer: !process.env.CI } }",
  })
  // No agent's CLI is to be found.
  p.sh('mkdir "$OUT/bin"; ln -s "$(command -v bun)" "$(command -v git)" "$OUT/bin"')
  p.env.PATH = join(p.out, "bin")
  const { stdout } = await p.cli("doctor")
  expect(stdout).toMatch(/database .*apps\/api\/package\.json: pg/)
  expect(stdout).toMatch(/dev-server .*reuseExistingServer/)
  expect(stdout).toContain("docker compose -f ci.yml run --rm -T app jest")
})
