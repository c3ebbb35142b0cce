/** `hermes-loop/core`, as a script uses it. */
import { Database } from "bun:sqlite"
import { expect, test } from "bun:test"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import * as Core from "hermes-loop/core"
import { GOAL, MENDED, projects } from "../../../../test-support/project.ts"
import { COMMANDS } from "../../src/args/commands.ts"

const project = projects()
const verify = MENDED[1]
const inProject = (p, program, options = {}) =>
  Effect.runPromise(Effect.provide(program, Core.layer({ cwd: p.dir, ...options })))
const failureOf = (p, program) => inProject(p, Effect.flip(program))
const SAYS = (verdict) =>
  `printf '=== HERMES-LOOP REPORT ===\\nACTION: did it\\nVERDICT: ${verdict}\\n=== END REPORT ===\\n'`

test("every command that acts on a project is an operation", () => {
  const ofTheTerminal = ["completions", "demo", "hook", "keep", "refresh", "serve", "skill"]
  expect(
    Object.keys(COMMANDS)
      .filter((name) => !Object.keys(Core).includes(name))
      .sort(),
  ).toEqual(ofTheTerminal)
})

test("operations take short IDs, and give what the command prints", async () => {
  const p = project()
  const { id } = await inProject(p, Core.init({ goal: GOAL, verify, checkTimeout: "1m" }))
  const short = id.slice(-6)
  expect(await inProject(p, Core.steer(short, "Mind the height"))).toEqual({ id, note: "Mind the height" })
  const blocked = await inProject(p, Core.step(short, { action: "asked", verdict: "blocked" }))
  expect(blocked).toMatchObject({ decision: "stop:blocked", steering: ["Mind the height"] })
  expect(await inProject(p, Core.status(short))).toEqual((await p.cli("status", id, "--json")).json())
  expect(await inProject(p, Core.list())).toEqual((await p.cli("status", "--json")).json())

  expect(await inProject(p, Core.resume(short, { maxIter: 9 }))).toMatchObject({ decision: "continue", maxIter: 9 })
  expect((await inProject(p, Core.stop(short))).decision).toBe("stop:user-stop")
  const { text, path } = await inProject(p, Core.report(short, { format: "json", output: "-" }))
  expect([JSON.parse(text).finishReason, path]).toEqual(["user-stop", null])
})

test("agentCmd is the agent, and events follow the loop to its stop", async () => {
  const p = project()
  const agentCmd = `perl -pi -e 's/\\* box.width/* box.height/' src/shapes.js; ${SAYS("goal-met")}`
  const [loop, seen] = await inProject(
    p,
    Effect.flatMap(Core.init({ goal: GOAL, verify }), ({ id }) =>
      Effect.all([Core.run(id, { agentCmd }), Stream.runCollect(Core.events(id))], { concurrency: 2 }),
    ),
  )
  expect(loop).toMatchObject({ agent: "command", decision: "stop:goal-met", proof: "proven" })
  expect([...new Set(seen.map(({ type }) => type))].join(" ")).toBe(
    "started iteration-started output stage check-started check-finished iteration-finished finished",
  )
  expect(seen.at(-1).report).toBe(loop.report)
})

test.each([
  [{ maxIter: Number.NaN }, "maxIter"],
  [{ maxIter: 1.5 }, "maxIter"],
  [{ checkTimeout: Number.POSITIVE_INFINITY }, "checkTimeout"],
  [{ coverage: -1 }, "coverage"],
  [{ verify: [1] }, "verify"],
  [{ maxIterr: 3 }, "maxIterr: unknown key"],
  [{ goal: undefined }, "goal"],
  [{ package: "../elsewhere" }, "not a folder of"],
  [{ setup: "true" }, "--setup"],
])("%p is refused by name, and nothing is stored", async (wrong, named) => {
  const p = project()
  const error = await failureOf(p, Core.init({ goal: GOAL, verify, ...wrong }))
  expect([error._tag, error.message]).toEqual(["UsageError", expect.stringContaining(named)])
  expect(await inProject(p, Core.list())).toEqual([])
})

test("wrong settings, claims and layers are refused too", async () => {
  const p = project()
  const { id } = await inProject(p, Core.init({ goal: GOAL, verify }))
  expect((await failureOf(p, Core.run(id, { agentCmd: "true", maxCost: Number.NaN }))).message).toContain("maxCost")
  expect((await failureOf(p, Core.run(id, { agentcmd: "true" }))).message).toContain("agentcmd")
  expect((await failureOf(p, Core.step(id, { action: "x", verdict: "done" }))).message).toContain("verdict")
  expect(inProject(p, Core.list(), { plugins: [{ name: "p", source: [] }] })).rejects.toThrow("source: unknown key")
  expect((await inProject(p, Core.status(id))).iterations).toEqual([])
})

test("one loop that cannot be read never hides the others", async () => {
  const p = project()
  const ids = []
  for (let n = 0; n < 3; n++) ids.push((await inProject(p, Core.init({ goal: `goal ${n}`, verify }))).id)
  const db = new Database(join(p.dir, ".git/hermes-loop/store.db"))
  db.run("UPDATE loops SET data = '{}' WHERE id IN (?, ?)", [ids[0], ids[1]])
  db.run("UPDATE events SET data = '{' WHERE loop = ?", [ids[0]])
  db.close()
  const titles = (await p.cli("status", "--json")).json().map(({ title }) => title)
  expect(titles).toEqual(["goal 2", "goal 1", expect.stringContaining("cannot be read")])
  expect((await p.cli("status", ids[0])).stderr).toContain("The other loops are not affected")
  expect((await p.cli("clean")).code).toBe(0)
})
