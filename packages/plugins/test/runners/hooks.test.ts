import { describe, expect, test } from "bun:test"
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { focusEnv, focusOn } from "@hermes-loop/core/plugin/focus.ts"
import type { Format, Runner } from "hermes-loop"
import { runSource } from "hermes-loop/testing"
import { blocksOf, readInRepository } from "../../../../test-support/markdown.ts"
import { needs, tool } from "../../../../test-support/tools.ts"
import { toolchain } from "../../src/index.ts"
import { installHooks } from "../../src/runners/install.ts"
import { lint, tests } from "../../src/sources/index.ts"
import { type Files, ledger, manifest, useProjects } from "../sources/project.ts"

const project = useProjects()
const check = (command: string, files: Files) => runSource(tests({ command }), { cwd: project(files) })
const nodeTest = (name: string, body = ""): string => `require("node:test")("${name}", () => { ${body} })\n`

describe("a plugin", () => {
  const marks: Format = {
    name: "marks",
    kind: "tests",
    parse: ({ head, lines }) =>
      head.startsWith("+")
        ? Array.from(lines(), (line) => ({ name: line.slice(1), status: line[0] === "+" ? "pass" : "fail" }))
        : undefined,
  }
  /** `./spec` counts its runs, and exits with what the line of `codes` for that run says. */
  const withRunner = async (script: string, codes: string) => {
    const runner: Runner = { name: "spec", shim: { programs: ["spec"], script } }
    const cwd = project({ spec: '#!/bin/sh\necho >> runs; exit $(sed -n "$(wc -l < runs)p" codes)\n', codes, runs: "" })
    const plugin = {
      ...tests({ command: "./spec" }),
      formats: [marks],
      ecosystems: [{ name: "mine", runners: [runner] }],
    }
    return { ...(await runSource(plugin, { cwd })), runs: readFileSync(join(cwd, "runs")).length }
  }
  const BROKEN = 'claim; echo "Error: no such reporter" >&2; exit 9'

  test("has its runner's results read in its format", async () => {
    const evidence = await withRunner("claim; printf '+adds\\n-rounds\\n' > \"$run/results\"", "1")
    expect([ledger(evidence), evidence.runs]).toEqual([["fail  |  | rounds", "pass  |  | adds"], 1])
  })

  test("as the manual prints it gives each test", async () => {
    const [example] = blocksOf(readInRepository("docs/contributing/tools.md"), "ts")
    const cwd = project({
      "marks.ts": example.replace("hermes-loop", import.meta.resolve("hermes-loop")),
      marks: '#!/bin/sh\necho "+ adds" > "$2"\n',
    })
    const plugin = { ...(await import(join(cwd, "marks.ts"))).default, ...tests({ command: "./marks" }) }
    expect(ledger(await runSource(plugin, { cwd }))).toEqual(["pass  |  | adds"])
  })

  test("has its format tried first, and is named when that throws", async () => {
    const broken: Format = { name: "mine", kind: "lint", parse: () => expect.unreachable("odd line") }
    const evidence = await runSource({ ...lint({ command: "echo []" }), formats: [broken] })
    expect(evidence).toMatchObject({ status: "error", summary: expect.stringMatching(/^mine .*odd line/) })
  })

  test("whose hook breaks does not turn the check red, and the reason is given", async () => {
    const evidence = await withRunner(BROKEN, "0")
    expect(evidence).toMatchObject({ status: "pass", summary: "exit 0; no per-test results" })
    expect(evidence.caveats?.[0]).toContain("Error: no such reporter")
  })

  test("whose hook breaks does not hide a failure", async () => {
    expect(await withRunner(BROKEN, "3")).toMatchObject({ status: "fail", summary: expect.stringContaining("exit 3") })
  })

  test("is not blamed for a check that only passes on a second try", async () => {
    expect(await withRunner("claim", "1\n0\n0")).toMatchObject({ status: "fail", runs: 3 })
  })
})

test("a script that fails with no runner in it runs once, and the hooks are not written again", async () => {
  const cwd = project({ "check.sh": 'echo "$NODE_OPTIONS" >> seen; exit 1' })
  const preloads = () =>
    [...readFileSync(join(cwd, "seen"), "utf8").matchAll(/"(.+?)"/g)].map(([, file]) => statSync(file).ino)
  for (const _ of [1, 2]) await runSource(tests({ command: "sh check.sh" }), { cwd })
  const [first, ...later] = preloads()
  expect(later).toEqual([first])
})

test("hooks that were edited are written again", () => {
  const runner: Runner = { name: "edited", files: { hook: "as shipped" } }
  const hooks = installHooks([runner], project())
  writeFileSync(join(hooks, "hook"), "exit 0")
  expect(readFileSync(join(installHooks([runner], project()), "hook"), "utf8")).toBe("as shipped")
})

needs("node")("results come through a task runner that keeps only PATH", async () => {
  const evidence = await check('env -i PATH="$PATH" node --test', { "a.test.js": nodeTest("a") })
  expect(ledger(evidence)).toEqual(["pass a.test.js |  | a"])
})

needs("node")("a test that a command tries twice counts once, and two of one name stay two", async () => {
  const evidence = await check("node --test || node --test", { "a.test.js": nodeTest("a") + nodeTest("a", "throw 1") })
  expect(evidence.summary).toBe("1 failed, 1 passed")
})

needs("node")("a package that an unknown cache passes over is named", async () => {
  const cwd = project({ "api/a.test.js": nodeTest("a"), "web/b.test.js": nodeTest("b") })
  const source = tests({
    command: "(cd api && node --test) && { [ -e stamp ] || (cd web && node --test); touch stamp; }",
  })
  const baseline = await runSource(source, { cwd })
  expect(baseline.summary).toBe("2 passed")
  expect((await runSource(source, { cwd, baseline })).incomplete).toContain("no runner started for web/b.test.js")
})

needs("node")("the files of a package are named from the top", async () => {
  const evidence = await check("cd api && node --test", { "api/a.test.js": nodeTest("a") })
  expect(ledger(evidence)).toEqual(["pass api/a.test.js |  | a"])
})

const PAIR = 'describe("g", () => { it("a (1)", () => {}); it("also a (1).", () => {}) })'
const OTHER = 'it("b", () => {})'
const IN_JAVASCRIPT = { ...manifest({}), "a.test.js": PAIR, "b.test.js": OTHER }
const WANTED = { file: "a.test.js", suite: "g", name: "a (1)" }
const IN_PYTHON = {
  "test_a.py": "import unittest\nclass A(unittest.TestCase):\n def test_a(self): pass\n def test_ab(self): pass",
  "test_b.py": "import unittest\nclass B(unittest.TestCase):\n def test_b(self): pass",
}
const TAPE = 'for (const name of ["a", "b"]) require("tape")(name, (t) => t.end())'
const FOCUSED: [tool: string, command: string, wanted: { file: string; suite?: string; name: string }, files: Files][] =
  [
    [
      "node",
      "node --test",
      { file: "a.test.js", name: "a" },
      { "a.test.js": nodeTest("a"), "b.test.js": nodeTest("b") },
    ],
    ["bun", "bun test", WANTED, IN_JAVASCRIPT],
    ["jest", "jest", WANTED, IN_JAVASCRIPT],
    ["vitest", "vitest run --globals", WANTED, IN_JAVASCRIPT],
    ["mocha", "mocha *.test.js", WANTED, IN_JAVASCRIPT],
    ["tape", "tape a.test.js", { file: "a.test.js", name: "a" }, { ...manifest({}), "a.test.js": TAPE }],
    ["pytest", "pytest", { file: "test_a.py", suite: "A", name: "test_a" }, IN_PYTHON],
    ["python", "python -m unittest", { file: "test_a.py", suite: "A", name: "test_a" }, IN_PYTHON],
    [
      "go",
      "go test ./...",
      { file: "a_test.go", suite: "example.com/a", name: "TestA" },
      {
        "go.mod": "module example.com/a\n",
        "a_test.go": 'package a\nimport "testing"\nfunc TestA(*testing.T) {}\nfunc TestAB(*testing.T) {}',
        "b/b_test.go": 'package b\nimport "testing"\nfunc TestA(*testing.T) {}',
      },
    ],
    [
      "cargo",
      "cargo test --lib",
      { file: "src/lib.rs", suite: "a > m", name: "adds" },
      {
        "Cargo.toml": '[package]\nname = "a"\nversion = "0.1.0"\n',
        "src/lib.rs": "mod m { #[test] fn adds() {} #[test] fn other() {} }",
      },
    ],
  ]
for (const [tool, command, wanted, files] of FOCUSED)
  needs(tool)(`\`${command}\` runs only what is asked for`, async () => {
    const cwd = project(files)
    const env = Object.entries(focusEnv(focusOn(cwd, [{ ...wanted, status: "pass" }])))
    const focused = `${env.map(([name, value]) => `${name}='${value}'`).join(" ")} ${command}`
    const { tests: results } = await runSource(tests({ command: focused }), { cwd })
    expect(results?.filter(({ status }) => status !== "skip")).toMatchObject([wanted])
  })

for (const [tool, command] of [
  ["vitest", "vitest run --globals test.js"],
  ["jest", "jest test.js"],
])
  needs(tool)(`a short run of \`${command}\` loads no other file that its filter lets in`, async () => {
    const cwd = project(IN_JAVASCRIPT)
    const evidence = await runSource(tests({ command: `HERMES_LOOP_ONLY='${cwd}/b.test.js' ${command}` }), { cwd })
    expect(ledger(evidence)).toEqual(["pass b.test.js |  | b"])
  })

needs("pytest")("a short run of pytest imports no other test file, unless the command names it", async () => {
  const files = { "test_a.py": "def test_a(): pass", "test_b.py": "open('loaded', 'w')\ndef test_b(): pass" }
  for (const [command, isLoaded] of [
    ["pytest", false],
    ["pytest test_a.py test_b.py::test_b", true],
  ]) {
    const cwd = project(files)
    const evidence = await runSource(tests({ command: `HERMES_LOOP_ONLY='${cwd}/test_a.py' ${command}` }), { cwd })
    expect(evidence).toMatchObject({ status: "pass", tests: [{ name: "test_a" }] })
    expect(existsSync(join(cwd, "loaded"))).toBe(isLoaded)
  }
})

needs("pytest")("a short run of pytest gives the source of only its first failures, and the cause of all", async () => {
  const cwd = project({ "test_a.py": [..."abcde"].map((name) => `def test_${name}():\n    assert 1 == 2\n`).join("") })
  const withSource = async (command: string) => {
    const { tests: results = [] } = await runSource(tests({ command }), { cwd })
    for (const { message } of results) expect(message).toStartWith("assert 1 == 2")
    return results.map(({ message }) => message?.includes("def test_"))
  }
  expect(await withSource(`HERMES_LOOP_ONLY='${cwd}/test_a.py' pytest`)).toEqual([true, true, true, false, false])
  expect(await withSource("pytest")).toEqual(Array(5).fill(true))
})

test("Python's search path is left alone where the checkout stands in the project's place", () => {
  const [home, elsewhere, tmp] = [project({}), project({}), project({})]
  expect(toolchain.redirect([home, home], home, tmp).PYTHONPATH).toBe(process.env.PYTHONPATH || undefined)
  expect(toolchain.redirect([home], elsewhere, tmp).PYTHONPATH).toStartWith(tmp)
})

needs("vitest")("Vitest is known through a link, as a global install makes", async () => {
  const command = `ln -s '${tool("vitest")}' linked && ./linked run --globals`
  expect(await check(command, { "a.test.js": 'test("adds", () => {})' })).toMatchObject({ tests: [{ name: "adds" }] })
})

const TWO_FAILING = 'it("a", () => { throw 1 }); it("b", () => { throw 1 })'
const BAILING: [tool: string, command: string, flag: string, files: Files][] = [
  ["bun", "bun test", "--bail", { "a.test.js": TWO_FAILING }],
  ["mocha", "mocha a.test.js", "--bail", { ...manifest({}), "a.test.js": TWO_FAILING }],
  ["pytest", "pytest", "-x", { "test_a.py": "def test_a(): assert 0\ndef test_b(): assert 0" }],
]
for (const [tool, command, flag, files] of BAILING)
  needs(tool)(`\`${command} ${flag}\` is said to be incomplete`, async () => {
    expect((await check(command, files)).incomplete).toBeUndefined()
    expect((await check(`${command} ${flag}`, files)).incomplete).toBeString()
  })

for (const command of ["npm run nosuch", "bun run nosuch", "make nosuch", "cargo nosuch"])
  needs(command.split(" ")[0])(`\`${command}\` cannot start`, async () => {
    const evidence = await check(command, { ...manifest({}), Makefile: "all:\n" })
    expect(evidence).toMatchObject({ unstartable: true, summary: 'there is no script or task "nosuch"' })
  })

needs("make")("a missing file that the work is to supply is an ordinary failure", async () => {
  const evidence = await check("make test", { Makefile: "test: median.c\n" })
  expect([evidence.status, evidence.unstartable]).toEqual(["fail", undefined])
})
