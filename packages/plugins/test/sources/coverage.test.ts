import { describe, expect, test } from "bun:test"
import { readdirSync } from "node:fs"
import { join } from "node:path"
import { runSource } from "hermes-loop/testing"
import { needs } from "../../../../test-support/tools.ts"
import { type CoverageOptions, coverage, fromFlags } from "../../src/sources/index.ts"
import { type Files, manifest, runTogether, useProjects } from "./project.ts"

const project = useProjects()
const LCOV = "SF:src/a.js\nDA:1,1\nDA:2,0\nDA:4,0\nDA:5,1\nDA:6,0\nend_of_record\nSF:src/b.js\nDA:1,1\nend_of_record\n"
const check = (options: Partial<CoverageOptions>, rest: Parameters<typeof runSource>[1] = {}, made = LCOV) =>
  runSource(coverage({ command: "cp made out", report: "out", ...options }), {
    ...rest,
    files: { made, ...rest.files },
  })

test("a minimum is met exactly, and a miss names the least-covered files and lines", async () => {
  expect((await check({ min: 50 })).status).toBe("pass")
  expect(await check({ min: 80 })).toEqual({
    status: "fail",
    summary: "50% of lines (3/6); below the minimum of 80%",
    findings: [{ file: "src/a.js", line: 2, severity: "warning", message: "40% (2/5); lines not covered: 2-4, 6" }],
    metrics: { linesCovered: 3, linesTotal: 6, percent: 50 },
    score: 50,
  })
})

test("noDrop compares with the baseline", async () => {
  const from = (percent: number) =>
    check({ noDrop: true }, { baseline: { status: "pass", summary: "", metrics: { percent } } })
  expect((await from(50)).status).toBe("pass")
  expect((await from(50.01)).summary).toEndWith("down from 50.01%")
})

describe("changedLinesMin", () => {
  const changedLinesMin = 60

  test("counts only changed lines that can run, and names a changed file that was not measured", async () => {
    const evidence = await check(
      { changedLinesMin },
      { changedLines: { "src/a.js": [1, 2, 3], "src/new.js": [1], "a.test.js": [1] } },
    )
    expect(evidence).toMatchObject({ status: "fail", metrics: { changedPercent: 50 } })
    expect(evidence.findings?.map(({ file }) => file)).toEqual(["src/a.js", "src/new.js", "src/a.js"])
    expect((await check({ changedLinesMin }, { changedLines: { "README.md": [1] } })).status).toBe("pass")
  })

  test("finds files that a report names from a source root or a package", async () => {
    const line = '<lines><line number="1" hits="0"/></lines>'
    const reports = {
      "lib/shop/a.py": `<coverage><sources><source>lib</source></sources><class filename="shop/a.py">${line}</class></coverage>`,
      "app/src/main/java/p/A.java":
        '<report><package name="p"><sourcefile name="A.java"><line nr="1" ci="0"/></sourcefile></package></report>',
    }
    for (const [file, report] of Object.entries(reports)) {
      const evidence = await check(
        { changedLinesMin },
        { files: { [file]: "" }, changedLines: { [file]: [1] } },
        report,
      )
      expect(evidence).toMatchObject({ status: "fail", metrics: { changedPercent: 0 } })
    }
  })

  test("cannot be judged from a summary", async () => {
    const evidence = await check({ changedLinesMin }, {}, '{"total":{"lines":{"total":2,"covered":2}}}')
    expect(evidence).toMatchObject({ status: "error", summary: expect.stringContaining("report with lines") })
  })
})

test("a report with no lines, or from a command that failed, does not pass", async () => {
  expect((await check({}, {}, "SF:a.js\nend_of_record")).status).toBe("error")
  expect((await check({ command: "cp made out; false" })).status).toBe("fail")
})

describe("--coverage", () => {
  const withFlags = (command: string, cwd: string) =>
    runTogether([fromFlags({ verify: [{ name: "tests", command }], coverage: 99 })], cwd)
  const js = (header: string): Files => ({
    ...manifest({}),
    "shop.js": "exports.used = () => 1\nexports.unused = () => {\n  console.log(1)\n  return 2\n}\n",
    "shop.test.js": `${header}\ntest("used", () => { require("./shop.js").used() })`,
  })
  const RUNNERS: [tool: string, command: string, files: Files, uncovered: string][] = [
    ["bun", "bun test", js('const { test } = require("bun:test")'), "shop.js"],
    ["node", "node --test", js('const { test } = require("node:test")'), "shop.js"],
    ["jest", "jest", js(""), "shop.js"],
    ...["pytest -p no:cacheprovider", "COVERAGE_FILE=../data pytest -p no:cacheprovider --cov=shop"].map(
      (command): (typeof RUNNERS)[number] => [
        "pytest-cov",
        command,
        { "shop.py": "def unused():\n    return 2\n", "test_shop.py": "import shop\ndef test_a(): pass\n" },
        "shop.py",
      ],
    ),
    [
      "go",
      "go test ./...",
      {
        "go.mod": "module example.com/shop\n\ngo 1.21\n",
        "shop.go": "package shop\nfunc used() int { return 1 }\nfunc unused() int { return 2 }\n",
        "shop_test.go": 'package shop\nimport "testing"\nfunc TestUsed(t *testing.T) { used() }\n',
      },
      "shop.go",
    ],
  ]

  for (const [tool, command, files, uncovered] of RUNNERS)
    needs(tool)(`measures \`${command}\` in the one run, and leaves nothing behind`, async () => {
      const cwd = project({ ...files, runs: "" })
      const before = readdirSync(cwd).sort()
      const [tests, measured] = await withFlags(`echo run >> runs; ${command}`, cwd)
      expect(tests?.summary).toBe("1 passed")
      expect(measured).toMatchObject({ status: "fail", findings: [{ file: uncovered }] })
      expect(measured?.metrics?.linesCovered).toBeGreaterThan(0)
      expect(await Bun.file(join(cwd, "runs")).text()).toBe("run\n")
      expect(readdirSync(cwd).sort()).toEqual(before)
    })

  test("reads a fresh report at a usual path, and otherwise says what to do", async () => {
    const cwd = project({ made: LCOV })
    expect((await withFlags("sh -c 'cp made lcov.info'", cwd))[1]?.metrics).toMatchObject({ percent: 50 })
    expect((await withFlags("sh -c true", cwd))[1]).toMatchObject({
      status: "error",
      summary: expect.stringContaining("c8"),
    })
  })
})
