import { start } from "@hermes-loop/core/loop/start.ts"
import { describe } from "@hermes-loop/core/services/describe.ts"
import type { Command } from "../command.ts"
import { workbench } from "../layers.ts"
import { inProject } from "../project.ts"
import { bindToCaller } from "../skill/hook/binding.ts"
import { printJson } from "../terminal/output.ts"
import { announce } from "../terminal/screen.ts"
import { newLoopRequest } from "./request.ts"

export const init: Command = inProject(function* (call) {
  const { request, extensions } = yield* newLoopRequest(call)
  const { provide, screen } = yield* workbench({ extensions, lang: request.lang, mode: "progress" })
  const view = yield* describe(yield* provide(start(request)))
  yield* bindToCaller(view.id)
  screen.clear()
  if (call.flags.json) printJson(view)
  else announce(view)
  return 0
})
