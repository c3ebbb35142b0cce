import { afterAll, beforeAll, describe, expect, test } from "bun:test"
import { chmodSync, mkdtempSync, readdirSync, rmSync } from "node:fs"
import { dirname, join } from "node:path"

const CORE = join(import.meta.dir, "../..")
const IS_ROOT = process.getuid?.() === 0
const NOBODY = 65534

let root = ""
let postgres = ""

// An ordinary user may not be able to read this checkout or its Bun, so the scenario runs from a copy.
beforeAll(async () => {
  root = mkdtempSync("/var/tmp/sandbox-test-")
  chmodSync(root, 0o755)
  postgres =
    [...new Bun.Glob("*/bin").scanSync({ cwd: "/usr/lib/postgresql", onlyFiles: false, absolute: true })][0] ?? ""
  const effect = dirname(Bun.resolveSync("effect/package.json", CORE))
  await Bun.$`mkdir -p ${root}/node_modules/effect ${root}/test && cp -r ${CORE}/src ${root} && cp -r ${import.meta.dir} ${root}/test`
  await Bun.$`cp -r ${effect}/dist ${effect}/package.json ${root}/node_modules/effect && cp ${process.execPath} ${root}/bun`
})
afterAll(() => rmSync(root, { recursive: true, force: true }))

const play = async (uid: number, env: Record<string, string>, before: string[] = []) => {
  const cwd = mkdtempSync(`${root}/w`)
  await Bun.$`mkdir ${cwd}/home ${cwd}/tmp && chmod 755 ${cwd} ${cwd}/tmp && chown -R ${uid} ${cwd}`
  const as = uid === process.getuid?.() ? [] : ["setpriv", `--reuid=${uid}`, `--regid=${uid}`, "--clear-groups"]
  const child = Bun.spawn([...before, ...as, `${root}/bun`, `${root}/test/sandbox/scenario.ts`], {
    cwd,
    env: { PATH: "/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin", HOME: `${cwd}/home`, TMPDIR: `${cwd}/tmp`, ...env },
    stderr: "inherit",
  })
  return { cwd, seen: await new Response(child.stdout).json() }
}

const expectConfined = ({ cwd, seen }: Awaited<ReturnType<typeof play>>, kind: string, uid: number) => {
  const overlays = kind !== "landlock"
  expect(seen).toMatchObject({
    kind,
    overlays,
    protectsNested: overlays,
    badSetUp: "SandboxFailed",
    place: [`${cwd}/${overlays ? "project" : "scratch"}`, `${uid}`, "a b", "in", "tmp"],
    kept: ["kept", "kept", "kept"],
    outside: ["refused", "refused", "refused", "refused"],
    reached: [],
    codes: [1, 143, 141, 127],
    written: ["own", "trapped"],
    prepared: { exitCode: 4, output: "up" },
    own: ["own", "own"],
    left: [],
    disposable: ["port", "lan", "socket", "refused"],
    damaged: ["used", "used"],
    open: ["port", "lan", "socket", "abstract"],
    agentWrote: overlays ? ["code"] : ["code", ".git/config"],
  })
  if (overlays) expect(seen.attempts.writes).toEqual(expect.arrayContaining([`${cwd}/beside`, `${cwd}/home/notes`]))
  else expect(seen.attempts.servers).toEqual(expect.arrayContaining([`127.0.0.1:${seen.port}`, `${cwd}/server.sock`]))
  expect(readdirSync(`${cwd}/tmp`)).toEqual([])
}

describe.each(IS_ROOT ? [0, NOBODY] : [process.getuid?.() ?? 0])("as user %d", (uid) => {
  test.each(["bubblewrap", "unshare", "landlock"])("%s confines a session", async (kind) => {
    const startsPostgres = (uid === 0) === (kind === "bubblewrap")
    const played = await play(uid, { HERMES_LOOP_SANDBOX: kind, ...(startsPostgres && { POSTGRES: postgres }) })
    expectConfined(played, kind, uid)
    if (startsPostgres) expect(played.seen.postgres).toBe("42\n")
  })

  test.each(["none", "bubblewarp"])("HERMES_LOOP_SANDBOX=%s starts no session", async (name) => {
    expect((await play(uid, { HERMES_LOOP_SANDBOX: name })).seen).toMatchObject({
      kind: "none",
      badSetUp: "SandboxFailed",
    })
  })
})

test("the oldest Landlock confines as much", async () => {
  const uid = process.getuid?.() ?? 0
  expectConfined(await play(uid, { HERMES_LOOP_SANDBOX: "landlock", HERMES_LOOP_LANDLOCK_ABI: "1" }), "landlock", uid)
})

test.if(IS_ROOT)("root with a container's rights starts PostgreSQL under Landlock", async () => {
  const container = ["setpriv", "--bounding-set=-sys_admin,-sys_ptrace,-net_admin"]
  const played = await play(0, { HERMES_LOOP_SANDBOX: "landlock", POSTGRES: postgres }, container)
  expectConfined(played, "landlock", 0)
  expect(played.seen.postgres).toBe("42\n")
})
