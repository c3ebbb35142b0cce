import { expect } from "bun:test"
import { needs } from "../../../../test-support/tools.ts"
import { manifest, useProjects } from "../sources/project.ts"
import { recorded } from "./recorded.ts"

const project = useProjects()

const CODE = {
  "shop.cjs": `"use strict"
const add = (a, b) => a + b
function total(items) { "use strict"; return items.reduce(add, 0) }
function viaChild() {}
function prepare() {}
function unused() {}
function atImport() {}
atImport()
module.exports = { add, total, viaChild, prepare, unused }`,
  "orphan.cjs": "exports.orphan = () => ({})",
}
const CLI = { "cli.cjs": 'require("./shop.cjs").viaChild()' }

const suite = (head: string, before: string) => `${head}
const shop = require("./shop.cjs")
describe("a", () => {
  ${before}(() => { shop.prepare() })
  it("works", () => { for (let i = 0; i < 1e7; i++) shop.add(i, 1) })
})
describe("b", () => {
  it("works", () => { shop.total([1]) })
  it("starts", () => { require("node:child_process").execFileSync("node", ["cli.cjs"]) })
})`

const RUNNERS = [
  ["node", "node --test", suite('const { describe, it, before } = require("node:test")', "before")],
  ["bun", "bun test", suite("", "beforeAll")],
  ["jest", "jest", suite("", "beforeAll")],
  ["vitest", "vitest run --globals", suite("", "beforeAll")],
  ["mocha", "mocha a.test.js", suite("", "before")],
]
for (const [tool, command, text] of RUNNERS)
  needs(tool)(`\`${command}\` records what each test runs`, async () => {
    const seen = await recorded(project, command, CODE, { ...manifest({}), ...CLI, "a.test.js": text })
    expect(seen.own).toEqual({ "a works": "add", "b works": "add total", "b starts": "atImport viaChild" })
    expect(seen.direct).toEqual({ "a works": "add", "b works": "total" })
    expect([...(seen.shared["b works"]?.split(" ") ?? []), ...seen.byCheck].sort()).toEqual(["atImport", "prepare"])
    expect(seen).toMatchObject({ notRun: ["orphan", "unused"], unknown: [] })
    expect(seen.loaded).toEqual(["a.test.js", "cli.cjs", "shop.cjs"])
  })

needs("tape")("a subtest's calls are its parent's too", async () => {
  const text = `const test = require("tape"), shop = require("./shop.cjs")
test("a", (t) => { shop.prepare(); t.test("inner", (t) => { shop.add(); t.end() }); t.end() })
test("b", (t) => { shop.total([]); t.end() })`
  const seen = await recorded(project, "tape a.test.js", CODE, { ...manifest({}), "a.test.js": text })
  expect(seen.own).toEqual({ a: "add prepare", "a inner": "add", b: "total" })
})

const concurrent = (head: string, group: string) => `${head}
const shop = require("./shop.cjs"), pause = () => new Promise((done) => setTimeout(done, 30))
${group} () => { it("x", async () => { await pause(); shop.add() }); it("y", async () => { await pause() }) })`
for (const [tool, command, text] of [
  [
    "node",
    "node --test",
    concurrent('const { describe, it } = require("node:test")', 'describe("g", { concurrency: 2 },'),
  ],
  ["jest", "jest", concurrent("", 'describe("g",').replaceAll("it(", "it.concurrent(")],
  ["bun", "bun test", concurrent("", 'describe.concurrent("g",')],
  ["vitest", "vitest run --globals", concurrent("", 'describe.concurrent("g",')],
])
  needs(tool)(`\`${command}\` gives a call among concurrent tests to none of them alone`, async () => {
    const seen = await recorded(project, command, CODE, { ...manifest({}), "a.test.js": text })
    expect(seen.own).toEqual({})
    expect(seen.shared["g x"]).toContain("add")
  })

const nodeTest = (body: string) => ({ "a.test.js": `require("node:test")("a", (t) => { ${body} })` })

needs("node")("a child with an empty environment is heard, and a mocked fs and clock change nothing", async () => {
  const body = `t.mock.timers.enable(); const shop = require("./shop.cjs")
    require("node:child_process").execFileSync(process.execPath, ["cli.cjs"], { env: {} })
    for (const name of ["writeSync", "openSync", "appendFileSync"]) t.mock.method(require("node:fs"), name, () => 0)
    shop.add(); t.mock.restoreAll()`
  const seen = await recorded(project, "node --test", CODE, { ...CLI, ...nodeTest(body) })
  expect([seen.own, seen.byCheck]).toEqual([{ a: "add atImport" }, ["atImport", "viaChild"]])
})

needs("node")("a plain script counts as one test", async () => {
  const seen = await recorded(project, "node cli.cjs", CODE, CLI)
  expect([seen.own, seen.unknown]).toEqual([{ tests: "atImport viaChild" }, []])
})

const BUILD = 'require("node:fs").writeFileSync("built.cjs", "")'

needs("node")("a copy that the check itself builds hides nothing", async () => {
  const seen = await recorded(project, "node --test", CODE, nodeTest(`${BUILD}; require("./built.cjs")`))
  expect(seen.notRun).toContain("orphan")
})

const UNSEEN = {
  "run as text":
    'require("node:vm").runInNewContext(require("node:fs").readFileSync("orphan.cjs", "utf8"), { exports: {} })',
  "run as a built copy": `${BUILD}; require("node:fs").utimesSync("built.cjs", 1, 1); require("./built.cjs")`,
  "bundled and run with no process":
    'require("node:vm").runInNewContext(require("node:child_process").execSync("cat orphan.cjs").toString(), { exports: {} })',
  "sent to a browser": 'require("node:child_process").spawnSync("./chromium")',
}
for (const [how, body] of Object.entries(UNSEEN))
  needs("node")(`code that may have been ${how} is unknown`, async () => {
    const seen = await recorded(project, "node --test", { "orphan.cjs": CODE["orphan.cjs"] }, nodeTest(body))
    expect([seen.unknown, seen.notRun]).toEqual([["orphan"], []])
  })

needs("node")("a check in which no hook listens leaves everything unknown", async () => {
  expect((await recorded(project, "true", CODE, {})).notRun).toEqual([])
})

needs("bun")("marks pass a strict type checker", async () => {
  const code = {
    "a.ts": `export class A { constructor(readonly n: number) {} get twice(): number { return this.n * 2 } }
export class B extends A { constructor() { super(1) } }
export const isText = (x: unknown): x is string => typeof x === "string"
export const pair = <T>(x: T): readonly ["a", T] => ["a", x]
export const nested = (a: number) => (b: number) => ({ a, b })
export function fail(): never { throw new Error() }`,
  }
  const rest = { "run.ts": 'import { B } from "./a.ts"; new B()' }
  const seen = await recorded(project, "tsc --strict --noEmit --noUnusedLocals a.ts && bun run.ts", code, rest)
  expect(seen.own).toEqual({ tests: "A.constructor B.constructor" })
})
