/** The skill's hooks: one sends the agent back while its loop is open, one approves `step`. Silence changes nothing. */

import { readFileSync } from "node:fs"
import { loopHere } from "@hermes-loop/core/operations/find.ts"
import { status } from "@hermes-loop/core/operations/status.ts"
import type { LoopView } from "@hermes-loop/core/plugin/view.ts"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { Command } from "../command.ts"
import { inProject } from "../project.ts"
import { readBinding, writeBinding } from "../skill/hook/binding.ts"
import { sendsBack } from "../skill/hook/decide.ts"
import { personSpokeSince } from "../skill/hook/transcript.ts"
import { printJson, unpainted } from "../terminal/output.ts"
import { whatRemains } from "../terminal/summary.ts"
import { skillWordsFor } from "../words/skill.ts"

const Stop = Schema.Struct({
  session_id: Schema.String,
  transcript_path: Schema.String,
  background_tasks: Schema.optional(
    Schema.Array(Schema.Struct({ status: Schema.optional(Schema.String), command: Schema.optional(Schema.String) })),
  ),
})

const reasonFor = (loop: LoopView): string => {
  const words = skillWordsFor(loop.lang)
  const remains = whatRemains(loop, loop.steering, unpainted)
  return [
    words.stillOpen(loop.id),
    ...(remains.length > 0 ? [words.lastMeasured, ...remains] : []),
    words.goOn(loop.goalFile),
    `  hermes-loop step ${loop.id} --action '…' --verdict continue|goal-met|blocked --signal pass|fail|none`,
    words.ifStuck,
  ].join("\n")
}

const ToolUse = Schema.Struct({
  hook_event_name: Schema.Literal("PreToolUse"),
  tool_input: Schema.Struct({ command: Schema.optional(Schema.String) }),
})

const preApprove = async (command = ""): Promise<number> => {
  if ((await import("../skill/hook/pre-approve.ts")).isPreApproved(command))
    printJson({ hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "allow" } })
  return 0
}

const answer: Command = inProject(function* () {
  const decode = Schema.decodeUnknownSync(Schema.fromJsonString(Schema.Union([ToolUse, Stop])))
  const input = decode(yield* Effect.promise(() => Bun.stdin.text()))
  if ("tool_input" in input) return yield* Effect.promise(() => preApprove(input.tool_input.command))
  const found = yield* loopHere()
  if (!found) return 0
  const binding = yield* readBinding(found.id)
  const loop = yield* status(found.id)
  const blocks = sendsBack({
    session: input.session_id,
    binding,
    awaitsStep: loop.state === "open" && loop.agent === null,
    headlessAgent: process.env.HERMES_ITERATION !== undefined,
    stepRunning: (input.background_tasks ?? []).some(
      ({ status, command = "" }) => status === "running" && command.includes("hermes-loop step"),
    ),
    personSpoke: () => personSpokeSince(readFileSync(input.transcript_path), binding.since),
  })
  if (!blocks) return 0
  // Counted first: a block that cannot be counted could repeat for ever.
  yield* writeBinding(loop.id, { ...binding, blocks: binding.blocks + 1 })
  printJson({ decision: "block", reason: reasonFor(loop) })
  return 0
})

/** No failure or defect of the hook may hold an agent. */
export const hook: Command = (call) => Effect.catchCause(answer(call), () => Effect.succeed(0))
