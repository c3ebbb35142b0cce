import { Effect, Stream } from "effect"
import type { Agent } from "hermes-loop"
import { events, init, layer, run } from "hermes-loop/core"

const greet: Agent["run"] = async ({ exec }) => {
  await exec("echo hello > greeting.txt")
  return { claim: { action: "Wrote the greeting", verdict: "goal-met" } }
}
const mine = { name: "mine", agents: [{ name: "greeter", run: greet }] }
await Effect.gen(function* () {
  const { id } = yield* init({ goal: "Greet the world", verify: "grep -q hello greeting.txt" })
  const follow = Stream.runForEach(events(id), (event) => Effect.log(event.type))
  const [loop] = yield* Effect.all([run(id, { agent: "greeter" }), follow], { concurrency: 2 })
  yield* Effect.log(loop.decision, loop.proof)
}).pipe(Effect.provide(layer({ plugins: [mine] })), Effect.runPromise)
