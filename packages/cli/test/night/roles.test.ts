import { expect, test } from "bun:test"
import { start } from "@hermes-loop/core/loop/start.ts"
import { locate, projectLayer } from "@hermes-loop/core/operations/project.ts"
import { Agents } from "@hermes-loop/core/services/Agents.ts"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { Project } from "../../../../test-support/project.ts"
import { servicesFor } from "../../src/services.ts"

/** Starts a loop, and calls one agent in a folder of its project. */
const call = async (name, request, agents = []) => {
  const project = new Project({ "inner/file.txt": "inside" })
  const program = Effect.gen(function* () {
    const loop = yield* start({ goal: "Mend it", lang: "en", detect: false })
    const service = yield* Agents
    const agent = yield* service.find(name)
    const place = { cwd: `${project.dir}/inner` }
    return yield* service.call(loop, { agent, place, prompt: () => Effect.succeed("Go"), ...request })
  })
  try {
    const site = await Effect.runPromise(locate(project.dir))
    const services = Layer.provideMerge(servicesFor({ plugins: [{ name: "test", agents }] }), projectLayer(site))
    return await program.pipe(Effect.scoped, Effect.provide(services), Effect.runPromise)
  } finally {
    await project.close()
  }
}

test.each([
  ["worker", "Go inside 1"],
  ["reviewer", "Go inside none"],
])("a command is a %s in the folder that it is given", async (role, said) => {
  const command = 'echo "$(cat) $(cat file.txt) $(printenv HERMES_ITERATION || echo none)"'
  const { answered } = await call("command", { role, command })
  expect(answered.result.message.trim()).toBe(said)
})

test("a reviewer only reads, is tried again after a usage limit, and the loop pays for both tries", async () => {
  let tries = 0
  const run = (ctx) => {
    ctx.spent({ tokens: 10 })
    if (++tries === 1) return { failure: { kind: "limit", message: "Later", resetsAt: Date.now() + 500 } }
    return { message: `${ctx.permissions} [${ctx.goalFile}]` }
  }
  const { loop, answered } = await call("own", { role: "reviewer" }, [{ name: "own", run }])
  expect([answered.result.message, answered.usage.tokens, loop.tokens]).toEqual(["read-only []", 20, 20])
})
