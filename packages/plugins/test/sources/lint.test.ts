import { describe, expect, test } from "bun:test"
import type { Evidence } from "hermes-loop"
import { runSource } from "hermes-loop/testing"
import { needs } from "../../../../test-support/tools.ts"
import { type LintOptions, lint } from "../../src/sources/index.ts"
import { type Files, manifest, useProjects } from "./project.ts"

const project = useProjects()
const places = ({ findings = [] }: Evidence): string[] => findings.map((it) => `${it.severity} ${it.file}:${it.line}`)

const JS = { "src/a.js": "export let a = 1\ndebugger\n" }
const ESLINT = {
  ...JS,
  ...manifest({ lint: "eslint -f json src" }),
  "eslint.config.mjs": 'export default [{ rules: { "no-debugger": 2, "prefer-const": 1 } }]',
}
const BIOME = { "biome.json": "{}", "src/a.js": "let a = 1\ndebugger\nconsole.log(a)\n" }
const RUFF = { "src/a.py": "x = 1\nprint(y)\n" }
const TSC = {
  "tsconfig.json": '{ "compilerOptions": { "noEmit": true } }',
  "src/a.ts": '\nexport const a: number = "1"',
}
const JS_PLACES = ["error src/a.js:2", "warning src/a.js:1"]

const REAL: [tool: string, command: string, files: Files, rule: string, places: string[]][] = [
  ["eslint", "eslint src", ESLINT, "no-debugger", JS_PLACES],
  ["eslint", "npm run lint", ESLINT, "no-debugger", JS_PLACES],
  ["bun", "biome lint src", BIOME, "noDebugger", JS_PLACES],
  ["bun", "biome lint --colors=force src", BIOME, "noDebugger", JS_PLACES],
  ["bun", "biome lint --reporter=concise src", BIOME, "noDebugger", JS_PLACES],
  ["bun", "biome lint --reporter=sarif src", BIOME, "noDebugger", JS_PLACES],
  ["bun", "biome lint --reporter=checkstyle src", BIOME, "noDebugger", JS_PLACES],
  ...["full", "concise", "json", "json-lines", "sarif"].map((format): (typeof REAL)[number] => [
    "ruff",
    `ruff check --no-cache --output-format ${format}`,
    RUFF,
    "F821",
    ["error src/a.py:2"],
  ]),
  ["bun", "tsc", TSC, "TS2322", ["error src/a.ts:2"]],
  ["bun", "tsc --pretty", TSC, "TS2322", ["error src/a.ts:2"]],
]

for (const [tool, command, files, rule, expected] of REAL)
  needs(tool)(`reads \`${command}\``, async () => {
    const evidence = await runSource(lint({ command }), { cwd: project(files) })
    expect(places(evidence)).toEqual(expected)
    expect(evidence.findings?.[0]?.message).toContain(rule)
    expect(evidence).toMatchObject({ status: "fail", score: -1 })
  })

const printing = (text: string, options: Partial<LintOptions>, rest: Parameters<typeof runSource>[1] = {}, exit = 1) =>
  runSource(lint({ command: `cat said; exit ${exit}`, ...options }), { files: { said: text }, ...rest })

describe("clean", () => {
  test("errors fail whatever the exit code, and warnings only if asked or if the linter says so", async () => {
    const warning = "a.c:1:1: warning: unused"
    expect((await printing("a.c:1:1: error: bad", {}, {}, 0)).status).toBe("fail")
    expect(await printing(warning, {}, {}, 0)).toMatchObject({ status: "pass", summary: "0 errors, 1 warning" })
    expect((await printing(warning, { failOn: "warning" }, {}, 0)).status).toBe("fail")
    expect(await printing(warning, {})).toMatchObject({ status: "fail", score: -1 })
  })

  test("a crash fails with its output, and has no score that could pass for progress", async () => {
    const evidence = await printing("config not found", {}, {}, 2)
    expect(evidence).toMatchObject({ status: "fail", summary: "exit 2", output: "config not found" })
    expect(evidence.score).toBeUndefined()
  })

  test("a report that is empty or missing does not pass", async () => {
    for (const command of ["true", ": > out.json"])
      expect((await runSource(lint({ command, report: "out.json" }))).status).toBe("error")
    expect((await runSource(lint({ command: "echo [] > out.json", report: "out.json" }))).status).toBe("pass")
  })
})

describe("no-new", () => {
  const mode = "no-new"
  const OLD = "a.py:3:1: unused x\nb.py:5:1: shadows line 2"
  const after = async (text: string, changedLines: Record<string, number[]> = {}, exit = 1) =>
    printing(text, { mode }, { baseline: await printing(OLD, { mode }), changedLines }, exit)

  test("old findings pass, also on other lines or in a renamed file", async () => {
    expect((await printing(OLD, { mode })).status).toBe("pass")
    const moved = await after("c.py:9:1: unused x\nb.py:8:1: shadows line 4", { "a.py": [], "c.py": [9] })
    expect(moved).toMatchObject({ status: "pass", summary: "2 errors, 0 warnings; 0 new" })
  })

  test("a second finding like an old one is new, and the one on the changed line is named", async () => {
    const evidence = await after("a.py:1:1: unused x\na.py:4:1: unused x", { "a.py": [1] })
    expect([evidence.status, evidence.score, places(evidence)]).toEqual(["fail", -1, ["error a.py:1"]])
  })

  test("a linter that crashes, is killed or holds findings back does not pass", async () => {
    expect((await after("Traceback")).status).toBe("fail")
    expect((await after(OLD, {}, 137)).status).toBe("fail")
    expect((await after(`${OLD}\nDiagnostics not shown: 4.`)).summary).toContain("left out")
  })

  test("a command that succeeded at the start may not fail now", async () => {
    const baseline = await printing(OLD, { mode }, {}, 0)
    expect((await printing(OLD, { mode }, { baseline })).status).toBe("fail")
  })
})

describe("output that is not all read", () => {
  const UNKNOWN = [
    "[warning] at src/a.js line 3, unused",
    "unused (a.js:3:1)",
    '{"problems": [{"severity": "warning"}]}',
    "a.js:1:1: warning: one\nFound 2 warnings and 0 errors.",
  ]

  test.each(UNKNOWN)("is never taken for all the findings: %j", async (text) => {
    const clean = await printing(text, {}, {}, 0)
    expect([clean.status, clean.caveats]).toEqual(["pass", undefined])
    expect(clean.summary).toContain("not every finding could be read")
    expect(clean.summary).not.toContain("0 warnings")
    expect((await printing(text, { mode: "no-new" }, {}, 0)).status).toBe("error")
  })

  test("is a caveat where the missing findings would have counted", async () => {
    expect((await printing(UNKNOWN[0], { failOn: "warning" }, {}, 0)).caveats).toHaveLength(1)
  })

  test.each(["", "All checks passed!", "Found 0 warnings and 0 errors.", "Found 3 errors (3 fixed, 0 remaining)."])(
    "is not suspected in %j",
    async (text) => expect((await printing(text, {}, {}, 0)).summary).toBe("0 errors, 0 warnings"),
  )

  test("is suspected where golangci-lint passed no shim and stopped at its limit", async () => {
    const text = `${"a.go:1:1: unchecked (errcheck)\n".repeat(3)}3 issues:\n* errcheck: 3`
    expect((await printing(text, { mode: "no-new" })).caveats?.[0]).toContain("golangci-lint may have left")
  })

  needs("bun")("does not come from Biome, whose limit is lifted", async () => {
    const cwd = project({ ...BIOME, "src/a.js": "debugger\n".repeat(25) })
    expect((await runSource(lint({ command: "biome lint src", mode: "no-new" }), { cwd })).metrics?.errors).toBe(25)
  })
})
