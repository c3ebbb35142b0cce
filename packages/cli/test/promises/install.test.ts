/** The package as users get it, outside the checkout. It needs the npm registry. */
import { afterAll, beforeAll, expect, test } from "bun:test"
import { existsSync, mkdtempSync, realpathSync, rmSync } from "node:fs"
import { homedir, tmpdir } from "node:os"
import { join } from "node:path"
import { readInRepository } from "../../../../test-support/markdown.ts"
import { BIN, projects, ROOT } from "../../../../test-support/project.ts"

const project = projects()
const work = realpathSync(mkdtempSync(join(tmpdir(), "hl-install-")))
const [source, tarball] = [join(work, "source"), join(work, "package.tgz")]
afterAll(() => rmSync(work, { recursive: true, force: true }))

/** With the machine's own registry settings and download caches. */
const install = (script: string, cwd = work) => {
  // The README's `npx` hands its --allow-scripts down, and npm refuses that flag for an install into a project.
  const { npm_config_allow_scripts: _, ...inherited } = process.env
  const env = { BUN_INSTALL_CACHE_DIR: join(homedir(), ".bun/install/cache"), ...inherited }
  const done = Bun.spawnSync(["bash", "-ec", script], { cwd, env })
  if (!done.success) throw new Error(`${script}\n${done.stdout}${done.stderr}`)
}

beforeAll(() => {
  install(
    `mkdir '${source}'; git ls-files -z --cached --others --exclude-standard | tar -c --null -T - --ignore-failed-read | tar -x -C '${source}'`,
    ROOT,
  )
  install("git init -q; git add -A; git -c user.name=Test -c user.email=test@localhost commit -qm source", source)
  install(`mv "$(npm pack --silent)" '${tarball}'`, source)
})

const CONFIG = `import { Effect } from "effect"
import { defineConfig, definePlugin, type Evidence } from "hermes-loop"
import { tests } from "hermes-loop/plugins"

const fine: Evidence = { status: "pass", summary: "typed" }
export const typed = definePlugin({ name: "typed", sources: [{ name: "typed", check: () => Effect.succeed(fine) }] })
export default defineConfig({ maxIter: 3, plugins: [typed, tests({ command: "true" })] })
`

test.each([
  ["bun add -g of the tarball", (to) => `BUN_INSTALL='${to}' bun add -g '${tarball}'`],
  ["bun add -g of a git URL", (to) => `BUN_INSTALL='${to}' bun add -g 'git+file://${source}'`],
  [
    "npm i -g of the tarball",
    (to) => `npm install -g --prefix '${to}' --prefer-offline --no-audit --no-fund '${tarball}'`,
  ],
])("%s runs the demo, loads a TypeScript plugin, installs the skill and serves its page", async (_, command) => {
  const p = project({ "hermes-loop.config.ts": CONFIG })
  install(command(join(p.out, "prefix")))
  Object.assign(p.env, {
    PATH: `${p.out}/prefix/bin:${p.env.PATH}`,
    TMPDIR: p.out,
    XDG_CACHE_HOME: join(p.out, "cache"),
  })
  expect(p.sh('realpath "$(command -v hermes-loop)"')).toStartWith(p.out)
  expect(p.sh("hermes-loop demo")).toEndWith("DECISION:stop:goal-met")
  expect(p.sh('basename -a "$XDG_CACHE_HOME"/hermes-loop/*-whole-*/main.*')).toBe("main.js\nmain.js.jsc")
  expect(JSON.parse(p.sh("hermes-loop check --json")).checks[0]).toMatchObject({ name: "typed", status: "pass" })
  p.sh("hermes-loop skill install")
  expect(
    [".claude", ".agents"].map((folder) => existsSync(join(p.dir, folder, "skills/hermes-loop/SKILL.md"))),
  ).toEqual([true, true])

  const server = Bun.spawn([`${p.out}/prefix/bin/hermes-loop`, "serve", "--json"], {
    cwd: p.dir,
    env: p.env,
    stderr: "ignore",
  })
  p.children.push(server)
  const { url } = JSON.parse(Buffer.from((await server.stdout.getReader().read()).value).toString())
  expect(await (await fetch(url)).text()).toMatch(/No loops here yet.*new WebSocket/s)
})

const TSC = `'${ROOT}/node_modules/.bin/tsc'`
const STRICT = "--ignoreConfig --noEmit --strict --target es2022"
const SETTINGS = ["", `${STRICT} --module nodenext *.ts`, `${STRICT} --module preserve --moduleResolution bundler *.ts`]
const EFFECT = `effect@${(await Bun.file(join(ROOT, "package.json")).json()).dependencies.effect}`

test.each([
  ["bun add of the tarball", `bun add '${tarball}' ${EFFECT}`],
  ["bun add of a git URL", `bun add 'git+file://${source}' ${EFFECT}`],
  ["npm i of the tarball", `npm install --prefer-offline --no-audit --no-fund '${tarball}' ${EFFECT}`],
])("after %s, the manual's scripts and a plugin compile under ordinary settings, and run", (_, command) => {
  const usesTesting = `import { runSource } from "hermes-loop/testing"\nimport { typed } from "./plugin.js"\nexport const status: string = (await runSource(typed)).status\n`
  const p = project({
    "package.json": '{ "type": "module" }',
    ".gitignore": "node_modules",
    "plugin.ts": CONFIG,
    "try.ts": usesTesting,
    "script.ts": readInRepository("docs/examples/script.ts"),
    "follow.ts": readInRepository("docs/examples/follow.ts"),
  })
  install(command, p.dir)
  p.sh(`${TSC} --init`)
  for (const flags of SETTINGS) expect(p.sh(`${TSC} --noEmit ${flags} || true`)).toBe("")

  expect(p.sh("bun try.ts; bun script.ts")).toMatch(
    /^check-started[\s\S]*\niteration-finished\nfinished\ngoal-met proven$/,
  )
  expect(p.sh("rm greeting.txt; bun follow.ts")).toMatch(/started[\s\S]*finished[\s\S]*stop:goal-met proven$/)

  // The declarations are real ones, and not `any`.
  const wrong = CONFIG.replace('"pass"', '"passed"').replace("command:", "comand:").replace("maxIter", "maxIterr")
  p.write({ "wrong.ts": `${wrong}import { run } from "hermes-loop/core"\nrun("id", { agentCmd: 1 })\n` })
  expect(p.sh(`${TSC} --noEmit || true`).match(/^wrong\.ts/gm)).toHaveLength(4)
})

test("with no cache that can be written, it runs from source, plugins and all", async () => {
  const p = project({ "hermes-loop.config.ts": CONFIG })
  const { stdout } = await p.spawn(["check", "--json"], { env: { XDG_CACHE_HOME: "/dev/null" } }).result
  expect(JSON.parse(stdout).passed).toBe(true)
})

test("a Bun that is too old gets a clear message", async () => {
  const p = project({
    "launcher.js": (await Bun.file(BIN).text()).replace(/OLDEST_BUN = ".*"/, 'OLDEST_BUN = "99.0.0"'),
  })
  expect(p.sh("bun launcher.js 2>&1 || echo exit $?")).toMatch(
    /needs Bun 99\.0\.0 or later, and this is Bun \d.*\n.*bun upgrade.*\nexit 1/,
  )
})

test("in a checkout, the command is compiled again when a file that it loads changes, and only then", async () => {
  const p = project({
    "package.json": "{}",
    "packages/cli/bin/launcher.js": await Bun.file(BIN).text(),
    "packages/cli/src/main.ts":
      'import { word } from "../../core/src/one.ts"\nexport const main = () => console.log(word)',
    "packages/cli/src/commands/status.ts": "",
    "packages/core/src/one.ts": 'export const word = "one"',
    "packages/core/src/two.ts": 'export const word = "two"',
  })
  p.env.XDG_CACHE_HOME = p.out
  const start = () => p.sh('bun packages/cli/bin/launcher.js; ls "$XDG_CACHE_HOME"/hermes-loop/*/main.js').split("\n")
  const first = start()
  expect(first).toEqual(["one", expect.stringContaining("-whole-")])
  p.write({ "packages/core/src/two.ts": 'export const word = "second"' })
  expect(start()).toEqual(first)
  p.write({ "packages/core/src/one.ts": 'export { word } from "./two.ts"' })
  expect(start()[0]).toBe("second")
  p.write({ "packages/core/src/two.ts": 'export const word = "third"' })
  expect(start()).toEqual(["third", expect.stringContaining("-whole-")])
})

test("`status` loads nothing that works on a loop", async () => {
  const p = project({})
  await p.spawn(["status"], { env: { XDG_CACHE_HOME: p.out } }).result
  const inputs = p.sh(`cat '${p.out}'/hermes-loop/*-status-inputs`)
  expect(inputs).toContain("services/Storage.ts")
  expect(inputs.match(/.*(src\/(gate|iteration|ecosystems)\/|\.hbs).*/g)).toBeNull()
})
