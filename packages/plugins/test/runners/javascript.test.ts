import { describe, expect } from "bun:test"
import { existsSync, readdirSync } from "node:fs"
import { join } from "node:path"
import { runSource } from "hermes-loop/testing"
import { needs } from "../../../../test-support/tools.ts"
import { tests } from "../../src/sources/index.ts"
import { type Files, ledger, manifest, messageOf, useProjects } from "../sources/project.ts"

const project = useProjects()
const check = (command: string, files: Files) => runSource(tests({ command }), { cwd: project(files) })

const ASSERT = 'const assert = require("node:assert")\n'
const CART = `
describe("cart", () => {
  it("adds", () => {})
  it("adds", () => { assert.strictEqual(1 + 1, 3, "wrong total") })
  describe("coupons", () => { it.skip("expire", () => {}) })
})
it("stands alone", () => {})
`
const CART_LEDGER = [
  "fail test/cart.test.js | cart | adds",
  "pass test/cart.test.js |  | stands alone",
  "pass test/cart.test.js | cart | adds",
  "skip test/cart.test.js | cart > coupons | expire",
]
const NODE_TEST = 'const { describe, it, before } = require("node:test")\n'
const RUNNERS = [
  { tool: "node", script: "node --test", header: NODE_TEST },
  { tool: "bun", script: "bun test", header: 'const { describe, it } = require("bun:test")\n' },
  { tool: "jest", script: "jest", header: "" },
  { tool: "vitest", script: "vitest run --globals", header: "" },
  { tool: "mocha", script: "mocha", header: "" },
]

describe.each(RUNNERS)("$script", ({ tool, script, header }) => {
  const suite = (body: string): Files => ({
    ...manifest({ test: script }),
    "test/cart.test.js": header + ASSERT + body,
  })

  needs(tool, "npm")("gives each test through npm, even past `|| true`, and writes nothing", async () => {
    const cwd = project({ ...suite(CART), ...manifest({ test: "npm run unit || true", unit: `true && ${script}` }) })
    const evidence = await runSource(tests({ command: "npm test" }), { cwd })
    expect(ledger(evidence)).toEqual(CART_LEDGER)
    expect(evidence).toMatchObject({ status: "fail", summary: "1 failed, 2 passed, 1 skipped" })
    expect(messageOf(evidence, "adds")).toContain("wrong total")
    expect(messageOf(evidence, "adds")).not.toContain(cwd)
    expect(readdirSync(cwd).sort()).toEqual(["node_modules", "package.json", "test"])
  })

  needs(tool)("counts a file that does not load as one failing test", async () => {
    const evidence = await check(script, suite('require("./missing.js")'))
    expect(evidence.tests).toMatchObject([{ file: "test/cart.test.js", status: "fail" }])
    expect(evidence.tests?.[0]?.message).toContain("missing.js")
  })

  needs(tool)("does not pass when the code under test exits early", async () => {
    const evidence = await check(script, suite(`process.exit(0)\n${CART}`))
    expect(evidence.status).not.toBe("pass")
    expect(evidence.tests?.filter(({ status }) => status === "pass") ?? []).toEqual([])
  })

  needs(tool)("says when there is no test", async () => {
    expect(await check(script, manifest({}))).toMatchObject({ status: "error", tests: [] })
  })

  needs(tool, "node")("hides its hooks from the tests, and so from runners that they start", async () => {
    const evidence = await check(script, {
      ...suite(`it("starts a runner", () => {
        assert.doesNotMatch(JSON.stringify(process.env), /runner-hooks|HERMES_LOOP_CAPTURE/)
        require("node:child_process").spawnSync("node", ["--test", "inner.js"], { env: { ...process.env, NODE_TEST_CONTEXT: undefined } })
      })`),
      "inner.js": 'require("node:test")("inner", () => { throw new Error("no") })',
    })
    expect(ledger(evidence)).toEqual(["pass test/cart.test.js |  | starts a runner"])
    expect(evidence.status).toBe("pass")
  })
})

const PASSING = { "test/a.test.js": `${NODE_TEST}it("a", () => {})` }

needs("node", "make")(
  "results come through make, a shell script and bun run, from every runner of a chain",
  async () => {
    const evidence = await check("make test", {
      ...PASSING,
      ...manifest({ both: "node --test test/a.test.js && cd web && bun test" }),
      Makefile: ".PHONY: test\ntest:\n\t./check.sh\n",
      "check.sh": "#!/bin/sh\nbun run both\n",
      "web/b.test.ts": 'import { test } from "bun:test"\ntest("b", () => {})\ntest.todo("c")',
    })
    expect(ledger(evidence)).toEqual([
      "pass test/a.test.js |  | a",
      "pass web/b.test.ts |  | b",
      "skip web/b.test.ts |  | c",
    ])
  },
)

needs("node")("a failing command fails the check though every test passes", async () => {
  const evidence = await check("node --test && echo too slow && false", PASSING)
  expect(evidence).toMatchObject({ status: "fail", summary: "1 passed; exit 1" })
  expect(evidence.output).toContain("too slow")
})

needs("node")("node --test keeps its own reporter, and counts subtests, todos and failing hooks", async () => {
  const cwd = project({
    "a.test.js": `${NODE_TEST}
      it("parent", async (t) => { await t.test("child", () => {}) })
      it("later", { todo: true }, () => { throw new Error("not yet") })
      describe("db", () => { before(() => { throw new Error("no database") }); it("reads", () => {}) })`,
  })
  const evidence = await runSource(tests({ command: "node --test --test-reporter=junit > own.xml" }), { cwd })
  expect(ledger(evidence)).toEqual([
    "fail a.test.js | db | (failed outside any test)",
    "fail a.test.js | db | reads",
    "pass a.test.js |  | parent",
    "pass a.test.js | parent | child",
    "skip a.test.js |  | later",
  ])
  expect(messageOf(evidence, "(failed outside any test)")).toContain("no database")
  expect(await Bun.file(join(cwd, "own.xml")).text()).toContain("<testsuites>")
})

needs("node")("a program under Node's permission model still starts", async () => {
  const flag = "$(node --help | grep -oE -m1 -e '--(experimental-)?permission ')"
  expect((await check(`node ${flag} -e 0`, {})).status).toBe("pass")
})

needs("jest", "npx")("Jest is heard through npx though the command sets NODE_OPTIONS and bails", async () => {
  const command = "NODE_OPTIONS=--experimental-vm-modules npx --no-install jest --bail"
  expect(ledger(await check(command, { ...manifest({}), "test/cart.test.js": ASSERT + CART }))).toEqual(CART_LEDGER)
})

needs("mocha")("Mocha is heard in parallel mode", async () => {
  const evidence = await check("mocha --parallel --jobs 2", { ...manifest({}), "test/cart.test.js": ASSERT + CART })
  expect(ledger(evidence)).toEqual(CART_LEDGER)
})

needs("vitest")("the reporters of a Vitest config still run", async () => {
  const cwd = project({
    ...manifest({}),
    "vitest.config.mjs":
      'export default { test: { globals: true, reporters: [["junit", { outputFile: "own.xml" }]] } }',
    "test/cart.test.js": ASSERT + CART,
  })
  const evidence = await runSource(tests({ command: "vitest run", report: "own.xml" }), { cwd })
  expect(evidence.metrics).toEqual({ total: 4, passed: 2, failed: 1, skipped: 1 })
})

needs("bun")("bun test still writes the JUnit file that the project asks for", async () => {
  const cwd = project({
    "bunfig.toml": '[test.reporter]\njunit = "from-config.xml"\n',
    "a.test.ts": 'import { test } from "bun:test"\ntest("a", () => {})',
  })
  const command = "bun test && rm bunfig.toml && bun test --reporter=junit --reporter-outfile from-flag.xml"
  expect((await runSource(tests({ command }), { cwd })).metrics).toMatchObject({ passed: 1 })
  expect(["from-config.xml", "from-flag.xml"].map((file) => existsSync(join(cwd, file)))).toEqual([true, true])
})

describe("tape", () => {
  const files = (body: string): Files => ({
    ...manifest({ test: "tape 'test/*.js' | tail -1" }),
    "test/cart.js": `const test = require("tape")\n${body}`,
  })

  needs("tape", "npm")("gives a result for each test, not each assertion, past a pipe", async () => {
    const evidence = await check(
      "npm test",
      files(`test("adds", (t) => { t.ok(true); t.equal(2, 3, "wrong total"); t.end() })
        test("cart", (t) => { t.test("empty", (s) => { s.pass(); s.end() }) })
        test.skip("later", (t) => t.end())`),
    )
    expect(ledger(evidence)).toEqual([
      "fail test/cart.js |  | adds",
      "pass test/cart.js |  | cart",
      "pass test/cart.js | cart | empty",
      "skip test/cart.js |  | later",
    ])
    expect(messageOf(evidence, "adds")).toContain("wrong total\nexpected: 3\nactual: 2")
  })

  needs("tape")("fails the test that throws", async () => {
    const evidence = await check("node test/cart.js", files('test("adds", () => { throw new Error("boom") })'))
    expect(messageOf(evidence, "adds")).toContain("boom")
  })
})
