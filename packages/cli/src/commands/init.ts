import { init as startLoop } from "@hermes-loop/core/operations/init.ts"
import { DRIVER_FLAGS, namesOf } from "../args/flags.ts"
import type { Command } from "../command.ts"
import { workbench } from "../layers.ts"
import { inProject } from "../project.ts"
import { newLoopRequest } from "../request.ts"
import { bindToCaller } from "../skill/hook/binding.ts"
import { printJson } from "../terminal/output.ts"
import { announce } from "../terminal/screen.ts"
import { wordsFor } from "../words/terminal.ts"

export const init: Command = inProject(function* (call) {
  const { request, extensions, settings } = yield* newLoopRequest(call)
  const { provide, screen } = yield* workbench({ extensions, lang: request.lang, mode: "progress" })
  const view = yield* provide(startLoop({ ...request, goalFile: call.flags.goalFile }))
  yield* bindToCaller(view.id)
  const forRun = namesOf(DRIVER_FLAGS).filter((key) => settings[key] !== undefined)
  if (forRun.length > 0) screen.notice(view.id, wordsFor(view.lang).onlyForRun(forRun.join(", ")))
  screen.clear()
  if (call.flags.json) printJson(view)
  else announce(view)
  return 0
})
