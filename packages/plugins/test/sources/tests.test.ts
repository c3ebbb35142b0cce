import { describe, expect, test } from "bun:test"
import { utimesSync } from "node:fs"
import { join } from "node:path"
import type { Plugin } from "hermes-loop"
import { runSource } from "hermes-loop/testing"
import { coverage, lint, metric, tests } from "../../src/sources/index.ts"
import { ledger, manifest, runTogether, useProjects } from "./project.ts"

const project = useProjects()
const GREEN = '<testsuite><testcase name="a"/></testsuite>'
const withReport = (command: string, cwd = project({ "green.xml": GREEN })) =>
  runSource(tests({ command, report: "out.xml" }), { cwd })

describe("an unknown runner", () => {
  test("is judged by its exit code, and the summary says so", async () => {
    expect(await runSource(tests({ command: "true" }))).toEqual({
      status: "pass",
      summary: "exit 0; no per-test results",
    })
    expect(await runSource(tests({ command: "sh -c 'echo broke >&2; exit 3'" }), { lang: "ko" })).toEqual({
      status: "fail",
      summary: "종료 코드 3; 테스트별 결과 없음",
      output: "broke",
    })
  })

  test("is not misread for words that only look like results", async () => {
    const command =
      "echo running 3 tests; echo ok 1 of them; echo '<?xml version=\"1.0\"?><feed>'; echo '{\"results\":{}}'"
    expect(await runSource(tests({ command }))).toEqual({ status: "pass", summary: "exit 0; no per-test results" })
  })

  test("is an error if it cannot start", async () => {
    const files = { "plain.txt": "" }
    for (const command of ["no-such-runner", "./plain.txt"])
      expect((await runSource(tests({ command }), { files })).status).toBe("error")
  })

  test("is read if it prints TAP, however much else it prints", async () => {
    const command = "echo 1..2; echo ok 1 a; yes noise | head -600000; echo not ok 2 b; yes noise | head -600000"
    expect(ledger(await runSource(tests({ command })))).toEqual(["fail  |  | b", "pass  |  | a"])
  })
})

describe("a report", () => {
  test("passes when this run wrote it, even with an old date or the same content", async () => {
    const cwd = project({ "green.xml": GREEN })
    utimesSync(join(cwd, "green.xml"), 1000, 1000)
    for (const command of ["cp -p green.xml out.xml", "cp green.xml out.xml", "cp green.xml out.xml"])
      expect((await withReport(command, cwd)).status).toBe("pass")
  })

  test.each([
    ["true", "error", "wrote no such report"],
    [": > out.xml", "error", "is empty"],
    ["head -c 30 green.xml > out.xml", "error", "cut short"],
    ["echo '<testsuite/>' > out.xml", "error", "found no test"],
    ["echo '<html/>' > out.xml", "error", "not a known format"],
    ["cp green.xml out.xml; exit 1", "fail", "1 passed; exit 1"],
    ["exit 2", "fail", "exit 2; out.xml"],
  ] as const)("after `%s` is %s", async (command, status, words) => {
    expect(await withReport(command)).toMatchObject({ status, summary: expect.stringContaining(words) })
  })

  test("is stale if it was there just before the run, or is dated in the future", async () => {
    const cwd = project({ "out.xml": GREEN })
    expect((await withReport("true", cwd)).summary).toContain("stale")
    utimesSync(join(cwd, "out.xml"), 4e9, 4e9)
    expect((await withReport("true", cwd)).summary).toContain("stale")
  })

  test("may be a glob, whose left-overs are passed over", async () => {
    const cwd = project({ "green.xml": GREEN, "out/old.xml": GREEN })
    const source = tests({ command: "cp green.xml out/a.xml; cp green.xml out/b.xml", report: "out/*.xml" })
    expect((await runSource(source, { cwd })).metrics).toMatchObject({ total: 2 })
  })

  test("is told from a stale one when its command is shared", async () => {
    const cwd = project({ "green.xml": GREEN, "stale.xml": GREEN })
    const command = "echo run >> runs; cp green.xml a.xml; cp green.xml b.xml"
    const plugins = ["a", "b", "stale"].map((name) => tests({ name, command, report: `${name}.xml` }))
    expect((await runTogether(plugins, cwd)).map(({ status }) => status)).toEqual(["pass", "pass", "error"])
    expect(await Bun.file(join(cwd, "runs")).text()).toBe("run\n")
  })
})

test("with no command, the project's own is detected", async () => {
  const cwd = project({ ...manifest({ test: "echo 1..1; echo ok 1 a" }), "bun.lock": "" })
  expect((await runSource(tests(), { cwd })).summary).toBe("1 passed")
  expect(await runSource(tests())).toMatchObject({ status: "error", summary: expect.stringContaining("--verify") })
})

test.each<[(options: never) => Plugin, object, RegExp]>([
  [tests, { comand: "x" }, /^tests\(\): Unknown option.*comand/],
  [lint, { command: "x", mode: "strict" }, /^lint\(\).*mode/],
  [lint, { command: " " }, /^lint\(\).*command/],
  [coverage, { command: "x", min: 101 }, /^coverage\(\).*min/],
  [metric, { name: "size", command: "x", direction: "lower" }, /^metric\(\).*target/],
])("wrong options name the factory and the field (%#)", (factory, options, message) => {
  expect(() => factory(options as never)).toThrow(message)
})
