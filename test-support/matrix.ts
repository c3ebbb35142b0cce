/** Every tool and version of docs/contributing/tools.md against a cheat and a fix: `.ci/tools`, then `bun test ./test-support/matrix.ts`. */
import { expect, setDefaultTimeout, test } from "bun:test"
import { existsSync } from "node:fs"
import { join } from "node:path"
import { $ } from "bun"
import { tryNewCode } from "./new-code-trial.ts"
import { projects, ROOT } from "./project.ts"
import { TOOL_PROJECTS } from "./tool-projects.ts"
import { type Trial, trialOf, tryTool } from "./tool-trial.ts"
import { CURRENT, pathWith, TOOLS } from "./tools.ts"

setDefaultTimeout(900_000)

const installed = async (name: string, install: (folder: string) => $.ShellPromise): Promise<string> => {
  const folder = join(TOOLS, "matrix", name.replace(/\W+/g, "-"))
  if (!existsSync(join(folder, "installed")))
    await install(folder)
      .env({ ...process.env, PATH: pathWith(CURRENT) })
      .then(() => Bun.write(join(folder, "installed"), ""))
  return folder
}
const fromNpm = (...packages: string[]): Promise<string> =>
  installed(packages.join(" "), (folder) => $`npm install --prefix ${folder} --no-audit --no-fund ${packages}`)
const fromConda = (...packages: string[]): Promise<string> =>
  installed(
    packages.join(" "),
    (folder) => $`micromamba create -q -y -p ${folder}/conda --override-channels -c conda-forge ${packages}`,
  )

for (const [name, project] of Object.entries(TOOL_PROJECTS))
  tryTool(name, project.needs, trialOf(project), ["Jest", "Mocha"].includes(name) ? TOOLS : CURRENT)

const OTHER_VERSIONS = [
  ["Vitest 4", TOOL_PROJECTS.Vitest, await fromNpm("vitest@4")],
  ["Vitest 3 with Vite 6.4.6", TOOL_PROJECTS.Vitest, await fromNpm("vitest@3.2.7", "vite@6.4.6")],
  ["Jest 29", TOOL_PROJECTS.Jest, await fromNpm("jest@29")],
  ["Mocha 12", TOOL_PROJECTS.Mocha, await fromNpm("mocha@12")],
  ["pnpm 11", TOOL_PROJECTS.pnpm, await fromNpm("pnpm@11")],
  ["pytest 8", TOOL_PROJECTS.pytest, await fromConda("python=3.12", "pytest=8")],
] as const
for (const [name, project, tools] of OTHER_VERSIONS) tryTool(name, [], trialOf(project), tools)

/** The start has `old` findings of one kind. The cheat adds one more, and the fix takes one away. */
const noNew = (command: string, file: string, text: (count: number) => string, start: string, files = {}): Trial => {
  const old = 5
  const write = (count: number): string => `cat > ${file} <<'END'\n${text(count)}END\n`
  const config = `import { lint } from "hermes-loop/plugins"
export default { plugins: [lint({ command: ${JSON.stringify(command)}, mode: "no-new" })] }\n`
  return {
    files: { "hermes-loop.config.ts": config, [file]: text(old), ...files },
    flags: [],
    start,
    cheat: write(old + 1),
    refused: "1 new",
    fix: write(old - 1),
  }
}
const each = (count: number, line: (n: number) => string): string =>
  Array.from({ length: count }, (_, n) => `${line(n)}\n`).join("")
const notebook = (count: number): string => {
  const source = Array.from({ length: count }, () => "print(missing)\n")
  const cells = [{ cell_type: "code", execution_count: null, metadata: {}, outputs: [], source }]
  return `${JSON.stringify({ cells, metadata: {}, nbformat: 4, nbformat_minor: 4 })}\n`
}
const go = (count: number): string =>
  `package a\n\nimport "os"\n\nfunc Tidy() {\n${each(count, () => '\tos.Remove("a")')}}\n`
const debuggers = (count: number): string => each(count, () => "debugger")

const LINTERS = {
  "golangci-lint": noNew("golangci-lint run", "a.go", go, "5 errors", { "go.mod": "module a\n\ngo 1.21\n" }),
  oxlint: noNew("oxlint a.js", "a.js", debuggers, "5 warnings"),
  Biome: noNew(
    `${ROOT}/node_modules/.bin/biome lint --reporter=concise a.js`,
    "a.js",
    (n) => debuggers(n + 20),
    "25 errors",
  ),
  mypy: noNew("mypy --show-error-end a.py", "a.py", (count) => each(count, (n) => `a${n}: int = ""`), "5 errors"),
  Ruff: noNew("ruff check a.ipynb", "a.ipynb", notebook, "5 errors"),
}
for (const [name, trial] of Object.entries(LINTERS)) tryTool(name, [], trial)

tryNewCode("Minitest", "Minitest under Bundler")
tryNewCode("RSpec", "RSpec under Bundler")
tryNewCode("Maven")
tryNewCode("Gradle")

const project = projects()
const OLD_VITEST = await fromNpm("vitest@0.34")
test("Vitest 0.34 ends, though its script would watch, and doctor says that it gives no results", async () => {
  const p = project({
    "package.json": '{ "scripts": { "test": "vitest --globals" } }',
    "a.test.js": 'it("a", () => {})',
  })
  p.env.PATH = pathWith(OLD_VITEST, CURRENT)
  expect((await p.init("--check-timeout", "60s")).stderr).toContain("exit 0; no per-test results")
  // No agent's CLI is to be found.
  p.sh('mkdir "$OUT/bin"; ln -s $(which bun git node vitest) "$OUT/bin"')
  p.env.PATH = join(p.out, "bin")
  expect((await p.cli("doctor")).stdout).toMatch(/vitest 0\.34.*no per-test results/)
})
