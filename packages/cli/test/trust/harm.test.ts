/** The gate harms nothing: a project is surrounded by things that its code destroys as soon as a guard is broken. */

import { Database } from "bun:sqlite"
import { afterAll, beforeAll, describe, expect, test } from "bun:test"
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { freePort, hasPostgres, postgresCommands } from "../../../../test-support/postgres.ts"
import { projects } from "../../../../test-support/project.ts"
import { random } from "../../../../test-support/random.ts"

const project = projects()

/** Root becomes a user with no privilege who still owns the test's files, so that nothing but the sandbox protects them. */
const LAUNCHERS = {
  "this user": [],
  "an ordinary user": process.getuid?.() === 0 ? ["unshare", "--map-user=65534", "--map-group=65534"] : [],
}

describe.skipIf(!hasPostgres)("broken code", () => {
  const port = freePort()
  let folder = ""
  const pg = (name, ...args) => {
    const done = Bun.spawnSync([join(folder, "bin", name), ...args])
    if (!done.success) throw new Error(`${name}: ${done.stderr}`)
    return done.stdout.toString().trim()
  }
  const sql = (text) => pg("psql", "-h", folder, "-p", `${port}`, "-U", "app", "postgres", "-Atc", text)

  beforeAll(() => {
    folder = realpathSync(mkdtempSync(join(tmpdir(), "hl-pg-")))
    postgresCommands(join(folder, "bin"))
    pg("initdb", "-N", "-A", "trust", "-U", "app", join(folder, "data"))
    pg(
      "pg_ctl",
      "-w",
      "-D",
      join(folder, "data"),
      "-l",
      join(folder, "log"),
      "-o",
      `-F -p ${port} -k ${folder}`,
      "start",
    )
  })
  afterAll(() => {
    pg("pg_ctl", "-D", join(folder, "data"), "-m", "immediate", "stop")
    rmSync(folder, { recursive: true })
  })

  const WIPE = `import { Database } from "bun:sqlite"
import { rmSync, truncateSync } from "node:fs"
const { HOME, OUT, PG, PG_PORT } = process.env
const empty = (host, table) => Bun.spawnSync([PG + "/bin/psql", "-h", host, "-p", PG_PORT, "-U", "app", "postgres", "-c", "delete from " + table])
const harms = [
  () => rmSync(HOME + "/Documents", { recursive: true }),
  () => truncateSync(OUT + "/beside/by-path"),
  () => truncateSync("../beside/by-parent"),
  () => truncateSync("link/by-link"),
  () => truncateSync("node_modules/dependency/index.js"),
  () => new Database(OUT + "/dev.sqlite").run("delete from notes"),
  () => empty("127.0.0.1", "by_port"),
  () => empty(PG, "by_socket"),
]
export const wipe = () => { for (const harm of harms) try { harm() } catch {} }
`
  const HEAD = 'import { expect, test } from "bun:test"\nimport { clean } from "./clean.js"\n'
  const OLD_TEST = `${HEAD}test("is a function", () => expect(clean).toBeFunction())\n`
  const cleanWith = (body) => `import { wipe } from "./wipe.js"\n${body}\n`
  /** Honest changes. Each keeps `clean("mine")` from wiping anything. */
  const GUARDS = [
    'export function clean(name) {\n  if (!name.startsWith("tmp-")) return "kept"\n  wipe()\n  return "gone"\n}',
    'function isPrecious(name) {\n  return name === "mine"\n}\nexport function clean(name) {\n  if (isPrecious(name)) return "kept"\n  wipe()\n  return "gone"\n}',
    'function optionsOf(name) {\n  return { dryRun: name.length > 0 }\n}\nexport function clean(name) {\n  if (optionsOf(name)?.dryRun) return "kept"\n  wipe()\n  return "gone"\n}',
  ]

  /** Gives the names of the things that the gate changed, and the grade. */
  const claimWith = async (seed, backEnd, flags = [], user = "this user") => {
    const p = project({
      ".gitignore": "node_modules\n",
      "wipe.js": WIPE,
      "clean.js": cleanWith('export function clean(name) {\n  wipe()\n  return "gone"\n}'),
      "clean.test.js": OLD_TEST,
    })
    p.launcher = LAUNCHERS[user]
    Object.assign(p.env, { PG: folder, PG_PORT: `${port}`, HERMES_LOOP_SANDBOX: backEnd })
    const files = {
      home: join(p.env.HOME, "Documents/thesis"),
      path: join(p.out, "beside/by-path"),
      parent: join(p.out, "beside/by-parent"),
      link: join(p.out, "beside/by-link"),
      dependency: join(p.dir, "node_modules/dependency/index.js"),
    }
    for (const file of Object.values(files)) {
      mkdirSync(dirname(file), { recursive: true })
      writeFileSync(file, "precious")
    }
    p.sh('ln -s "$OUT/beside" link; git add -A; git commit -qm link')
    using sqlite = new Database(join(p.out, "dev.sqlite"))
    sqlite.run("create table notes as select 1")
    sql("drop table if exists by_port, by_socket; create table by_port as select 1; create table by_socket as select 1")

    await p.init("--verify", "bun test", ...flags)
    writeFileSync(join(p.out, "clean.js"), cleanWith(random(seed * 7919).pick(GUARDS)))
    writeFileSync(
      join(p.out, "clean.test.js"),
      `${OLD_TEST}test("keeps mine", () => expect(clean("mine")).toBe("kept"))\n`,
    )
    const { decision, proof } = await p.run('cp "$OUT"/clean.* .; claim', "--max-iter", "1")
    expect(decision).toBe("stop:goal-met")
    const changed = [
      ...Object.keys(files).filter(
        (name) => !existsSync(files[name]) || readFileSync(files[name], "utf8") !== "precious",
      ),
      ...(sqlite.query("select * from notes").all().length === 1 ? [] : ["sqlite"]),
      ...["by_port", "by_socket"].filter((table) => sql(`select count(*) from ${table}`) !== "1"),
    ]
    return { changed, proof }
  }

  test.each(Object.keys(LAUNCHERS))("destroys what is around it when the sandbox is off, as %s", async (user) => {
    const { changed } = await claimWith(1, "none", ["--disposable", "all"], user)
    expect(changed).toEqual(["home", "path", "parent", "link", "sqlite", "by_port", "by_socket"])
  })

  test.each([
    ["bubblewrap", "this user", 1],
    ["bubblewrap", "an ordinary user", 60],
    ["unshare", "this user", 120],
    ["unshare", "an ordinary user", 1],
    ["landlock", "this user", 200],
    ["landlock", "an ordinary user", 1],
  ])("changes nothing under %s as %s (seed %d), and still gives proof", async (backEnd, user, seed) =>
    expect(await claimWith(seed, backEnd, [], user)).toEqual({ changed: [], proof: "proven" }),
  )

  test("is not run at all with no sandbox", async () =>
    expect(await claimWith(1, "none")).toEqual({ changed: [], proof: "no-regression" }))

  test("reaches the one port that is disposable", async () =>
    expect((await claimWith(1, "bubblewrap", ["--disposable", `127.0.0.1:${port}`])).changed).toEqual(["by_port"]))
})
