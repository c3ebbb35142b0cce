/** The plugin guide's server, baseline and plan examples, run as they are printed. */
import { expect, test } from "bun:test"
import { runSource } from "hermes-loop/testing"
import { blocksOf, readInRepository } from "../../../../test-support/markdown.ts"
import { isAlive, projects, ROOT } from "../../../../test-support/project.ts"

const project = projects()
const example = (name) => ({
  [name]: blocksOf(readInRepository("docs/contributing/plugin-api.md"), "ts").find((block) =>
    block.startsWith(`// ${name}`),
  ),
})
const installed = (files) => {
  const p = project({ ...files, "package.json": '{ "type": "module" }' }, { git: false })
  p.sh(`mkdir node_modules; ln -s '${ROOT}' node_modules/hermes-loop`)
  return p
}

test("the server example asks the server, and leaves it ended", async () => {
  const p = installed(example("health.ts"))
  const { default: health } = await import(`${p.dir}/health.ts`)
  const serving = (status) => `await Bun.write("pid", String(process.pid))
    console.log(Bun.serve({ hostname: "127.0.0.1", fetch: () => new Response("", { status: ${status} }) }).url.href)`
  const run = (server) => runSource(health, { cwd: p.dir, files: { "server.js": server } })
  expect(await run(serving(200))).toEqual({ status: "pass", summary: "/health answers 200" })
  expect(isAlive(p.read("pid"))).toBe(false)
  expect(await run(serving(503))).toEqual({ status: "fail", summary: "/health answers 503" })
  expect(await run('throw new Error("no database")')).toMatchObject({ output: expect.stringContaining("no database") })
})

test("the baseline example remembers the exports from one command to the next", async () => {
  const p = project({ ...example("exports.ts"), "src/index.js": "export const a = 1\nexport const b = 2\n" })
  await p.init("--plugin", "./exports.ts")
  p.write({ "src/index.js": "export const a = 1\nexport const c = 3\n" })
  const { checks } = (await p.step("goal-met", "--json")).json()
  expect(checks).toMatchObject([{ status: "fail", findings: [{ message: "b is no longer exported" }] }])
})

test("the plan format's example splits its file, and runs it", async () => {
  const p = project({ ...example("todo-txt.ts"), "todo.txt": "x Sweep\nPaint\n" })
  const plan = (...flags) => p.cli("plan", "todo.txt", "--plugin", "./todo-txt.ts", ...flags)
  expect((await plan("--dry-run", "--json")).json().tasks).toMatchObject([
    { title: "Sweep", done: true },
    { title: "Paint", done: false },
  ])
  expect([(await plan(...p.agent("touch paint; claim"))).decision, p.count()]).toEqual(["stop:goal-met", 1])
})

test("the examples type-check", () => {
  const p = installed({ ...example("health.ts"), ...example("exports.ts"), ...example("todo-txt.ts") })
  const tsc = `'${ROOT}/node_modules/.bin/tsc' --noEmit --strict --skipLibCheck --target es2022 --module nodenext`
  expect(p.sh(`${tsc} health.ts exports.ts todo-txt.ts || true`)).toBe("")
})
