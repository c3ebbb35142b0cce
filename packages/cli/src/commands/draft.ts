import { relative } from "node:path"
import { draft as draftPlan } from "@hermes-loop/core/operations/draft.ts"
import { driverSettingsIn } from "@hermes-loop/core/operations/requests.ts"
import { commandLine } from "@hermes-loop/core/operations/text.ts"
import type { Command } from "../command.ts"
import { modeFor } from "../driving/mode.ts"
import { workbench } from "../layers.ts"
import { inProject } from "../project.ts"
import { newLoopRequest } from "../request.ts"
import { painterFor, print, printJson } from "../terminal/output.ts"
import { splitLines } from "../terminal/plan.ts"
import { commandWords } from "../words/commands.ts"

export const draft: Command = inProject(function* (call) {
  const { flags, operands } = call
  const { request, extensions, settings } = yield* newLoopRequest(call, operands[0])
  const { goal, lang, verify } = request
  const { provide, screen } = yield* workbench({ extensions, lang, mode: flags.json ? "quiet" : modeFor(flags) })
  const drafted = yield* provide(draftPlan(goal, { ...driverSettingsIn(settings), output: flags.output, lang, verify }))
  screen.clear()
  const command = drafted.path && commandLine("plan", relative(process.cwd(), drafted.path))
  if (flags.json) printJson({ ...drafted, command })
  else if (!command) print(drafted.text.trimEnd())
  else
    print([...splitLines(drafted, lang, painterFor(1)), "", commandWords(lang).draft.toRun, `  ${command}`].join("\n"))
  return 0
})
