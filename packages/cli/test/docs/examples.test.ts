/** The manual's examples, run as they are printed. */
import { expect, test } from "bun:test"
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { blocksOf, readInRepository } from "../../../../test-support/markdown.ts"
import { BIN, projects, ROOT, SHAPES } from "../../../../test-support/project.ts"
import { needs, tool } from "../../../../test-support/tools.ts"
import { putOnPath } from "../skill/support.ts"

const project = projects()
const blocks = (page: string, language: string) => blocksOf(readInRepository(page), language)

/** The blocks whose first line names a file. */
const filesIn = (page: string) =>
  Object.fromEntries(
    blocks(page, "ts").flatMap((block) => (block.startsWith("// ") ? [[/\S+\.ts/.exec(block)[0], block]] : [])),
  )

/** A project with `hermes-loop` and these programs on PATH. */
const withPrograms = (files: Record<string, string>, programs: Record<string, string> = {}) => {
  const p = putOnPath(project({ ...SHAPES, ...files }))
  for (const [name, script] of Object.entries(programs))
    writeFileSync(join(p.out, "bin", name), `#!/bin/sh\n${script}\n`, { mode: 0o755 })
  return p
}

const MEND = `cat > "$OUT/prompt"; perl -pi -e 's/\\* box.width/* box.height/' src/shapes.js; rm -f src/tax.js
printf '=== HERMES-LOOP REPORT ===\\nACTION: Mended\\nVERDICT: goal-met\\n=== END REPORT ===\\n'`

test("the plugin guide's source, agent, report and observer run a loop", async () => {
  const { "todo.test.ts": _, ...plugins } = filesIn("docs/plugins.md")
  const p = withPrograms({ ...plugins, "src/tax.js": "// TODO: tax\n" }, { "my-agent": MEND })
  const [[check], [run, report]] = blocks("docs/plugins.md", "sh").map((block) => block.split("\n"))
  expect(p.sh(`${check} || echo exit $?`)).toMatch(/1 left[\s\S]*src\/tax\.js:1[\s\S]*exit 3$/)
  expect(p.sh(`${run} 2>&1`)).toMatch(/took 1 iterations[\s\S]*PROOF:proven/)
  expect(p.read(`${p.out}/prompt`)).toContain("TODO: tax")
  expect(p.sh(report)).toBe("goal-met: 2 changed")
})

test("the plugin guide's test passes, and its code type-checks", () => {
  const p = project({ ...filesIn("docs/plugins.md"), "package.json": '{ "type": "module" }' })
  p.sh(`mkdir node_modules; ln -s '${ROOT}' node_modules/hermes-loop`)
  expect(p.sh("bun test 2>&1")).toContain(" 1 pass")
  const tsc = `'${ROOT}/node_modules/.bin/tsc' --noEmit --strict --skipLibCheck --target es2022 --module nodenext`
  expect(p.sh(`${tsc} todo.ts extras.ts || true`)).toBe("")
})

test.each(["docs/configuration.md", "docs/sources.md"])("the config in %s loads", async (page) => {
  const { plugins } = (await project(filesIn(page)).cli("plugins", "--json")).json()
  expect(plugins.map(({ name }) => name)).toContain("lint")
})

test("the scripting guide's script writes a pull request's body", () => {
  const p = withPrograms({ "hermes-loop.config.ts": 'export default { agentCmd: "my-agent" }' }, { "my-agent": MEND })
  p.sh(blocks("docs/scripting.md", "sh")[0])
  expect(p.read("pull-request.md")).toContain("Totals count quantities")
})

test("the README's run is what the demo prints", async () => {
  const p = project({}, { git: false })
  const steady = (text: string) => text.replace(/loop-\d{8}-\d{6}-\w{6}|\b[\da-f]{7}\b|\b\d+s\b|\/\S*demo-\w+|…/g, "_")
  const printed = steady(p.sh(`TMPDIR="$OUT" '${BIN}' demo 2>&1`)).replace(/\s+/g, " ")
  for (const line of steady(blocks("README.md", "text")[0]).split("\n"))
    expect(printed).toContain(line.trim().replace(/\s+/g, " "))
})

needs("actionlint")("the matrix workflow passes actionlint", () => {
  const linted = Bun.spawnSync([`${tool("actionlint")}`, join(ROOT, "docs/examples/matrix.yml")])
  expect([linted.exitCode, linted.stdout.toString()]).toEqual([0, ""])
})
