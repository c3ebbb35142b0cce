/** The skill's hook before a command that may destroy work. Unlike `hook`, it needs git and the loop's plugins. */
import { findLoop, loopHere } from "@hermes-loop/core/operations/find.ts"
import { keepBefore } from "@hermes-loop/core/operations/keep.ts"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { Command } from "../command.ts"
import { workbenchFor } from "../layers.ts"
import { inProject } from "../project.ts"
import { printJson } from "../terminal/output.ts"

const ToolUse = Schema.fromJsonString(Schema.Struct({ tool_input: Schema.Struct({ command: Schema.String }) }))

export const keep: Command = inProject(function* ({ root }) {
  const input = Schema.decodeUnknownSync(ToolUse)(yield* Effect.promise(() => Bun.stdin.text()))
  const here = yield* loopHere()
  if (!here) return 0
  const loop = yield* findLoop(here.id)
  const { provide } = yield* workbenchFor(root, loop, "quiet", { evenIfBroken: true })
  const told = yield* provide(keepBefore(loop, input.tool_input.command))
  if (told.length > 0) printJson({ systemMessage: told.join(" ") })
  return 0
})
