/** What each current tool reports. cli/test/trust/tools.test.ts and test-support/matrix.ts take them through a whole loop. */
import { expect } from "bun:test"
import { existsSync, rmSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { runSource } from "hermes-loop/testing"
import { TOOL_PROJECTS } from "../../../../test-support/tool-projects.ts"
import { CURRENT, needs, pathWith } from "../../../../test-support/tools.ts"
import { lint, tests } from "../../src/sources/index.ts"
import { type Files, ledger, useProjects } from "../sources/project.ts"

const inTools = useProjects(pathWith(CURRENT))
const project = (files: Files): string => {
  const cwd = inTools(files)
  rmSync(join(cwd, "node_modules"), { force: true })
  symlinkSync(join(CURRENT, "node_modules"), join(cwd, "node_modules"))
  return cwd
}

const EXPECTED = {
  Playwright: ["", "an oblong", "a square"],
  "pytest-rerunfailures": ["TestArea", "test_oblong", "test_square"],
  flaky: ["TestArea", "test_oblong", "test_square"],
  nextest: ["area", "oblong", "square"],
  Maven: ["shapes.AreaTest", "oblong", "square"],
  Gradle: ["shapes.AreaTest", "oblong", "square"],
}
for (const [name, [suite, failing, passing]] of Object.entries(EXPECTED)) {
  const { needs: needed, files, verify, test } = TOOL_PROJECTS[name]
  needs(...needed)(`${name} gives each test once, with its file`, async () => {
    const evidence = await runSource(tests({ command: verify }), { cwd: project(files) })
    expect(ledger(evidence), evidence.output).toEqual([
      `fail ${test} | ${suite} | ${failing}`,
      `pass ${test} | ${suite} | ${passing}`,
    ])
    expect(evidence.tests?.find(({ status }) => status === "fail")?.message).toContain("68")
    expect(evidence.incomplete).toBeUndefined()
  })
}

needs(...TOOL_PROJECTS.Vitest.needs)("Vitest 5 keeps the reporters of its config, and gains no other", async () => {
  const cwd = project({
    ...TOOL_PROJECTS.Vitest.files,
    "vitest.config.js": 'export default { test: { reporters: [["junit", { outputFile: "own.xml" }]] } }',
  })
  const evidence = await runSource(tests({ command: "vitest run > printed.txt" }), { cwd })
  expect([evidence.summary, existsSync(join(cwd, "own.xml"))]).toEqual(["1 failed, 1 passed", true])
  expect(await Bun.file(join(cwd, "printed.txt")).text()).not.toContain("Test Files")
})

const LINTERS: [program: string, command: string, files: Files, places: string[]][] = [
  ["node_modules/oxlint", "oxlint a.js", { "a.js": "\ndebugger\n" }, ["warning a.js:2"]],
  ["conda/bin/mypy", "mypy --show-error-end a.py", { "a.py": '\na: int = ""\n' }, ["error a.py:2"]],
  [
    "conda/bin/golangci-lint",
    "golangci-lint run --allow-parallel-runners",
    {
      "go.mod": "module a\n\ngo 1.21\n",
      "a.go": `package a\n\nfunc f() error { return nil }\nfunc F() {\n${"f()\n".repeat(4)}}\n`,
    },
    [5, 6, 7, 8].map((line) => `error a.go:${line}`),
  ],
]
for (const [program, command, files, places] of LINTERS)
  needs(join(CURRENT, program))(`every finding of \`${command}\` is read`, async () => {
    // A cache must not answer for the second copy with the paths of the first.
    for (const cwd of [project(files), project(files)]) {
      const { findings = [], caveats } = await runSource(lint({ command, mode: "no-new" }), { cwd })
      expect([findings.map((it) => `${it.severity} ${it.file}:${it.line}`), caveats]).toEqual([places, undefined])
    }
  })
