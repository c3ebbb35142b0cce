import * as BunFileSystem from "@effect/platform-bun/BunFileSystem"
import { Effect, Layer } from "effect"
import { definePlugin } from "hermes-loop"
import * as Core from "hermes-loop/core"
import { builtIns, toolchain } from "hermes-loop/plugins"

const mine = definePlugin({
  name: "mine",
  agents: [
    {
      name: "greeter",
      async run(ctx) {
        await ctx.exec("echo hello > greeting.txt")
        return { claim: { action: "Wrote the greeting", verdict: "goal-met" } }
      },
    },
  ],
  onEvent: (event) => console.log(event.type),
})

const site = await Effect.runPromise(Core.locate("."))

const layers = Layer.mergeAll(Core.Verification.layer, Core.Reporting.layer()).pipe(
  Layer.provideMerge(Layer.mergeAll(Core.Git.layer, Core.GoalFile.layer, Core.Registry.layer([...builtIns, mine]))),
  Layer.provideMerge(Layer.mergeAll(Core.Storage.layer(site), Core.Redaction.layer(site.project), Core.Shell.layer)),
  Layer.provideMerge(Layer.mergeAll(Layer.succeed(Core.Toolchain, toolchain), BunFileSystem.layer)),
)

const loop = await Core.init({ goal: "Greet the world", verify: ["grep -q hello greeting.txt"] }).pipe(
  Effect.flatMap(({ id }) => Core.run(id, { agent: "greeter" })),
  Effect.provide(layers),
  Effect.runPromise,
)
console.log(loop.finishReason, loop.proof)
