import { stop as stopLoop } from "@hermes-loop/core/loop/stop.ts"
import * as Effect from "effect/Effect"
import type { Command } from "../command.ts"
import { extensionsOf, withoutExtensions, workbench } from "../layers.ts"
import { findLoop, inProject, refuseHeadlessAgent } from "../project.ts"
import { outcomeOf, printDecision } from "./outcome.ts"

export const stop: Command = inProject(function* ({ operands: [id], flags, root }) {
  const loop = yield* findLoop(id)
  yield* refuseHeadlessAgent()
  // A plugin that no longer loads must not keep a loop from being stopped.
  const extensions = yield* Effect.orElseSucceed(extensionsOf(root, loop), () =>
    withoutExtensions(loop.contract.pinned),
  )
  const bench = yield* workbench({ extensions, lang: loop.contract.lang, mode: "progress" })
  printDecision(yield* outcomeOf(yield* bench.provide(stopLoop(loop)), bench), flags.json)
  return 0
})
