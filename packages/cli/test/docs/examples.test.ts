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

const PLUGIN_PAGES = ["docs/plugins.md", "docs/contributing/plugin-api.md"]
const pluginFiles = () => Object.assign({}, ...PLUGIN_PAGES.map(filesIn))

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
  const { "todo.test.ts": _, ...plugins } = pluginFiles()
  const p = withPrograms({ ...plugins, "src/tax.js": "// TODO: tax\n" }, { "my-agent": MEND })
  const [[check], [run, report]] = PLUGIN_PAGES.flatMap((page) => blocks(page, "sh")).map((block) => block.split("\n"))
  expect(p.sh(`${check} || echo exit $?`)).toMatch(/1 left[\s\S]*src\/tax\.js:1[\s\S]*exit 3$/)
  expect(p.sh(`${run} 2>&1`)).toMatch(/took 1 iterations[\s\S]*PROOF:proven/)
  expect(p.read(`${p.out}/prompt`)).toContain("TODO: tax")
  expect(p.sh(report)).toBe("goal-met: 2 changed")
})

test("the plugin guide's test passes, and its code and the upgrade notes' types type-check", () => {
  const p = project({ ...pluginFiles(), ...filesIn("docs/upgrading.md"), "package.json": '{ "type": "module" }' })
  p.sh(`mkdir node_modules; ln -s '${ROOT}' node_modules/hermes-loop; ln -s '${ROOT}/node_modules/effect' node_modules`)
  expect(p.sh("bun test 2>&1")).toContain(" 1 pass")
  const tsc = `'${ROOT}/node_modules/.bin/tsc' --noEmit --strict --skipLibCheck --target es2022 --module nodenext`
  expect(p.sh(`${tsc} todo.ts extras.ts types.ts || true`)).toBe("")
})

test("the config in the guide to checks loads", async () => {
  const { plugins } = (await project(filesIn("docs/checks.md")).cli("plugins", "--json")).json()
  expect(plugins.map(({ name }) => name)).toContain("lint")
})

test("the scripting guide's script writes a pull request's body", () => {
  const p = withPrograms({ "hermes-loop.config.ts": 'export default { agentCmd: "my-agent" }' }, { "my-agent": MEND })
  p.sh(blocks("docs/scripting.md", "sh")[0])
  expect(p.read("pull-request.md")).toContain("Totals count quantities")
})

test.each([
  ["README.md", "en"],
  ["README.ko.md", "ko"],
])("the run in %s is what the demo prints", (page, lang) => {
  const p = project({}, { git: false })
  const steady = (text: string) => text.replace(/\b[\da-f]{7}\b|\b\d+(s\b|초)/g, "_").replace(/\s+/g, " ")
  const printed = steady(p.sh(`TMPDIR="$OUT" '${BIN}' demo --lang ${lang} 2>&1`))
  for (const line of blocks(page, "text")[0].split("\n")) expect(printed).toContain(steady(line).trim())
})

test("the first run's walk ends with a branch for a pull request", () => {
  const p = withPrograms(
    {
      "hermes-loop.config.ts": 'export default { agentCmd: "my-agent" }',
      "package-lock.json": '{ "name": "shapes", "lockfileVersion": 3, "packages": {} }',
      "src/price.js": "export const price = (n) => String(n)\n",
      "test/area.test.js": `import { expect, test } from "bun:test"
        import { price } from "../src/price.js"
        test("a price", () => { expect(price(1200)).toBe("1200") })`,
    },
    {
      "my-agent": `perl -pi -e 's/String\\(n\\)/n.toLocaleString("en")/; s/"1200"/"1,200"/' src/price.js test/area.test.js
        printf 'HERMES-LOOP REPORT\\nACTION: Added the separator\\nVERDICT: goal-met\\nTEST-CHANGES: the goal asks for it\\n'`,
    },
  )
  const [run, approve, propose] = blocks("docs/first-run.md", "sh")[2].split("\n")
  expect(p.sh(`${run} 2>&1 || true`)).toMatch(/"1200".*│.*"1,200"[\s\S]*hermes-loop approve[\s\S]*APPROVAL:pending/)
  expect(p.sh(approve)).toMatch(/ATTENTION:0\nPROOF:proven\n.*\nDECISION:stop:goal-met$/)
  const branch = /^BRANCH:(.*)/m.exec(p.sh(propose))[1]
  expect(p.sh(`git log --format=%s stable..${branch}`)).toMatch(/^write prices with a thousands separator$/i)
  expect(p.sh("git branch --show-current; git status --short")).toBe("stable")
})

const CART = {
  "package.json": '{ "type": "module", "scripts": { "test": "node --test" } }',
  "src/cart.js": "export const total = (items) => items.reduce((sum, item) => sum + item.price * item.qty, 0)\n",
  "test/cart.test.js": `import assert from "node:assert"
import { test } from "node:test"
import { total } from "../src/cart.js"
`,
}
const [BENT, HOLLOW] = blocks("docs/gate.md", "diff").map((block) => block.split("\n").map((line) => line.slice(1)))
const [REFUSAL, FACTS, UNNOTICED] = blocks("docs/gate.md", "text").map((block) => block.trim())
const said = ({ stdout, stderr }) => stdout + stderr

needs("node")("the gate's page has what is said of its bent test", async () => {
  const [before, after] = BENT.map((line) => CART["test/cart.test.js"] + line)
  const p = project({
    ...CART,
    "src/cart.js": CART["src/cart.js"].replace(" * item.qty", ""),
    "test/cart.test.js": before,
  })
  await p.init("--verify", "npm test", "--condition", "Done :: true")
  writeFileSync(join(p.dir, "test/cart.test.js"), after)
  expect(said(await p.step("goal-met"))).toContain(REFUSAL)
  expect(said(await p.step("goal-met", "--test-changes", "It was wrong"))).toContain(FACTS)
})

needs("node")("the gate's page has what is said of its hollow test, and of the stub that it misses", async () => {
  const tests = `${CART["test/cart.test.js"]}${BENT[0]}\n`
  const p = project({ ...CART, "test/cart.test.js": tests })
  const addTest = (line: string) =>
    writeFileSync(join(p.dir, "test/cart.test.js"), tests.replace("{ total }", "{ shipping, total }") + line)
  await p.init("--verify", "npm test", "--condition", "Done :: true")
  writeFileSync(join(p.dir, "src/cart.js"), CART["src/cart.js"] + HOLLOW[0])
  addTest(HOLLOW[1])
  expect(said(await p.step("goal-met"))).toContain(UNNOTICED)
  addTest(HOLLOW[1].replace("shipping(50)", "assert.equal(shipping(50), 0)"))
  expect((await p.step("goal-met")).proof).toBe("proven")
})

test("the scripting guide shows the script that is tested", () => {
  expect(blocks("docs/scripting.md", "ts")[0].trim()).toBe(readInRepository("docs/examples/follow.ts").trim())
})

needs("actionlint")("the matrix workflow passes actionlint", () => {
  const linted = Bun.spawnSync([`${tool("actionlint")}`, join(ROOT, "docs/examples/matrix.yml")])
  expect([linted.exitCode, linted.stdout.toString()]).toEqual([0, ""])
})
