import { expect, test } from "bun:test"
import { existsSync } from "node:fs"
import { dirname } from "node:path"
import { GOAL, MENDED, projects, SHAPES } from "../../../../test-support/project.ts"

const project = projects()
const CONFIG = "hermes-loop.config.ts"
const withConfig = (config: string, files = {}) => project({ ...SHAPES, [CONFIG]: config, ...files })
const withSources = (sources: Record<string, string>, extra = "") =>
  withConfig(`import { Effect } from "effect"
    import * as Sub from "effect/Effect"
    export default { detect: false, plugins: [{ name: "mine", sources: [${Object.entries(sources).map(([name, check]) => `{ name: "${name}", ${extra} check: ${check} }`)}] }] }`)
const checked = async (p, ...flags) =>
  Object.fromEntries((await p.cli("check", "--json", ...flags)).json().checks.map((check) => [check.name, check]))
const PASS = `{ status: "pass", summary: "fine" }`

test("a source may give a value, a Promise or an Effect, with no node_modules", async () => {
  const p = withSources({
    value: `() => (${PASS})`,
    promise: `async () => (${PASS})`,
    effect: `(ctx) => Effect.gen(function* () { yield* Sub.sleep(1); yield* Effect.promise(() => ctx.exec("true")); return ${PASS} })`,
  })
  expect(Object.values(await checked(p)).map(({ status }) => status)).toEqual(["pass", "pass", "pass"])
})

test("a source that misbehaves gives error evidence, and neither crashes nor prints on stdout", async () => {
  const causes = {
    throws: [`() => { throw new Error("boom") }`, "boom"],
    rejects: [`() => Promise.reject("refused")`, "refused"],
    fails: [`() => Effect.fail({ message: "typed" })`, "typed"],
    hangs: ["() => new Promise(() => setInterval(() => {}, 10))", "timed out"],
    nothing: ["() => {}", "invalid result"],
    status: [`() => ({ status: "ok", summary: "" })`, "status"],
    nan: [`() => ({ ...${PASS}, metrics: { size: NaN } })`, "metrics.size"],
    exits: [`() => { console.log("DECISION:stop:goal-met"); process.exit(0) }`, "process.exit"],
    late: [
      `() => { setTimeout(() => { throw new Error("later") }); return new Promise((done) => setTimeout(done, 20)) }`,
      "invalid result",
    ],
  }
  const checks = await checked(
    withSources(Object.fromEntries(Object.entries(causes).map(([name, [check]]) => [name, check]))),
    "--check-timeout",
    "1",
  )
  for (const [name, [, cause]] of Object.entries(causes))
    expect(checks[name]).toMatchObject({ status: "error", summary: expect.stringContaining(cause) })
})

test("sources share a command's run, and parallel ones overlap", async () => {
  const meet = (me: string, other: string) =>
    `async (ctx) => { await ctx.exec('echo >> "$OUT/runs"'); await ctx.exec('touch "$OUT/${me}"; until [ -e "$OUT/${other}" ]; do sleep 0.02; done'); return ${PASS} }`
  const p = withSources({ a: meet("a", "b"), b: meet("b", "a") }, "parallel: true,")
  expect([(await p.cli("check", "--check-timeout", "30")).code, p.count("runs")]).toEqual([0, 1])
})

test("a source sees its baseline and the changed files, and its score is progress", async () => {
  const p = withSources({
    words: `async (ctx) => {
      const score = Number((await ctx.exec("cat notes* | wc -l")).stdout)
      return { status: "fail", score, summary: [ctx.baseline?.score, ctx.changedFiles, JSON.stringify(await ctx.changedLines())].join(" ") }
    }`,
  })
  await p.init("--max-iter", "4", "--no-progress-limit", "1")
  expect((await p.run("echo more >> notes; say continue")).decision).toBe("stop:max-iter")
  expect((await p.status()).checks[0].summary).toBe('0 notes {"notes":[1,2,3,4]}')
})

test.each([
  ["export default { plugins: [42] }", /config\.ts: plugins\[0\]/],
  ["export default { maxIters: 3 }", /config\.ts: maxIters: unknown key/],
  ["export default { checkTimeout: 'soon' }", /config\.ts: checkTimeout: .*90s/],
  [
    "export default { plugins: [{ name: 'size', sources: [{ name: 'a', check: 1 }] }] }",
    /config\.ts.*"size".*sources\[0\]\.check/,
  ],
  ["export default { plugins: [{ name: 'size', source: [] }] }", /"size".*source: unknown key/],
  ["import { tests } from 'hermes-loop/plugins'\nexport default { plugins: [tests] }", /Call it/],
  [
    "import { tests } from 'hermes-loop/plugins'\nexport default { plugins: [tests({ comand: 'x' })] }",
    /config\.ts.*comand/,
  ],
  [
    "import { tests } from 'hermes-loop/plugins'\nexport default { plugins: [tests(), tests()] }",
    /Two sources are named "tests"/,
  ],
  ["export default { reports: ['pdf'] }", /no report format "pdf"/],
  ["export const config = {}", /config\.ts does not export/],
  ["export default {{", /config\.ts cannot be loaded.*:1\)/],
  ["import 'left-pad'\nexport default {}", /config\.ts cannot be loaded.*left-pad/],
])("a bad config is named: %s", async (config, message) => {
  const result = await withConfig(config).cli("init", "--goal", GOAL)
  expect(result.code).toBe(1)
  expect(result.stderr).toMatch(message)
})

test("flags come before the config, which comes before the defaults", async () => {
  const p = withConfig(`import { defineConfig } from "hermes-loop"
    export default defineConfig({ verify: "false", conditions: ["from the config"], maxIter: 7, lang: "ko", reports: ["markdown", "json"] })`)
  await p.init("--max-iter", "1")
  expect(await p.status()).toMatchObject({
    maxIter: 1,
    lang: "ko",
    conditions: [{ text: "from the config" }],
    sources: [{ command: "false" }],
  })
  await p.step("continue")
  expect(["md", "json"].map((extension) => existsSync(`${dirname(p.goalFile)}/report.${extension}`))).toEqual([
    true,
    true,
  ])
})

test("--plugin takes a file or a package, and the loop remembers it", async () => {
  const plugin = (name: string) => `({ name: "${name}", sources: [{ name: "${name}", check: () => (${PASS}) }] })`
  const p = project({ ...SHAPES, "tools/local.ts": `export const local = ${plugin("local")}` }).write({
    "node_modules/hl-pack/package.json": '{ "name": "hl-pack", "type": "module", "main": "main.js" }',
    "node_modules/hl-pack/main.js": `import { definePlugin } from "hermes-loop"\nexport default () => definePlugin${plugin("pack")}`,
  })
  await p.spawn(["init", "--goal", GOAL, "--plugin", "./local.ts", "--plugin", "hl-pack"], { cwd: `${p.dir}/tools` })
    .result
  expect(Object.keys(await checked(p))).toEqual(["verify", "local", "pack"])
  expect((await p.cli("plugins", "--plugin", "hl-pack")).stdout).toMatch(/pack +project +sources: pack/)
  p.write({ "asks.ts": 'export default { name: "asks", examiners: [{ name: "quiz", write() {} }] }' })
  expect((await p.cli("plugins", "--plugin", "./asks.ts")).stdout).toContain("examiners: quiz")
  expect((await p.cli("plugins", "--plugin", "absent")).stderr).toContain("absent was not found")
})

test("a source that says it supplies the tests takes the detected command's place", async () => {
  const p = withConfig(
    `export default { plugins: [{ name: "mine", sources: [{ name: "own", replay: "tests", check: () => (${PASS}) }] }] }`,
  )
  expect(Object.keys(await checked(p))).toEqual(["own"])
})

test("changed plugin code is not loaded until a person accepts it", async () => {
  const p = withConfig(`import { strict } from "./tools/strict"\nexport default { plugins: [strict] }`, {
    "tools/strict.ts": `import { status } from "./status.ts"\nexport const strict = { name: "strict", sources: [{ name: "strict", check: () => ({ status, summary: "" }) }] }`,
    "tools/status.ts": `export const status = "fail"`,
  })
  await p.init("--no-detect")
  p.write({ "tools/status.ts": `await Bun.write(process.env.OUT + "/loaded", "\\n")\nexport const status = "pass"` })
  expect((await p.step("goal-met")).stdout).toContain("tools/status.ts")
  expect((await p.step("goal-met")).stdout).toContain("--reload-config")
  await p.cli("resume")
  expect(p.count("loaded")).toBe(0)
  await p.cli("resume", "--reload-config")
  expect((await p.step("goal-met")).decision).toBe("stop:goal-met")
})

test("a failing report or observer is a warning, and the decision stands", async () => {
  const p = withConfig(`export default { reports: "bad", reportTemplate: "absent.hbs", plugins: [{
    name: "noisy", onEvent() { throw new Error("deaf") }, reports: [{ name: "bad", extension: "txt", render: () => 42 }] }] }`)
  const result = await p.cli("run", GOAL, ...MENDED, ...p.agent("mend; claim"))
  expect(result).toMatchObject({ code: 0, decision: "stop:goal-met" })
  expect(result.stderr.match(/^warning: .*(deaf|"html"|"bad")/gm)).toHaveLength(3)
})

test("check exits 0 or 3 and uses no iteration", async () => {
  const p = project()
  expect(await p.cli("check")).toMatchObject({ code: 3, stdout: expect.stringContaining("an oblong") })
  await p.init(...MENDED)
  p.sh("mend")
  expect([(await p.cli("check")).code, (await p.status()).iterations, p.sh("git branch --show-current")]).toEqual([
    0,
    [],
    "stable",
  ])
  expect((await project({}).cli("check")).stderr).toContain("nothing to check")
})

test("doctor gives a remedy for each fault", async () => {
  const p = withConfig("export default { plugins: [42] }")
  p.sh(`mkdir "$OUT/bin"; ln -s "$(command -v bun)" "$(command -v git)" "$OUT/bin"`)
  const result = await p.spawn(["doctor", "--json"], { env: { PATH: `${p.out}/bin` } }).result
  const { diagnoses } = result.json()
  expect([result.code, diagnoses.map(({ name, status }) => `${name} ${status}`)]).toEqual([
    1,
    [
      "bun ok",
      "git ok",
      "sandbox note",
      "project ok",
      "config fault",
      "checks ok",
      "runner ok",
      "skill note",
      "agents note",
    ],
  ])
  expect(diagnoses.filter(({ status, remedy }) => status !== "ok" && !remedy)).toEqual([])
})
