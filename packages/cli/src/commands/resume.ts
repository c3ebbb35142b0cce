import { findNamed, isPlan, type Loop } from "@hermes-loop/core/operations/find.ts"
import { namesAgent } from "@hermes-loop/core/operations/requests.ts"
import { prepareResume, resume as reopen } from "@hermes-loop/core/operations/resume.ts"
import type { Call, Command } from "../command.ts"
import { drive } from "../driving/drive.ts"
import { goOnWithPlan } from "../driving/go-on-with-plan.ts"
import { modeFor } from "../driving/mode.ts"
import { workbench } from "../layers.ts"
import { type InProject, inItsLanguage, inProject } from "../project.ts"
import { changesFor } from "../request.ts"
import { printDecision } from "../terminal/decision.ts"
import { print } from "../terminal/output.ts"
import { wordsFor } from "../words/terminal.ts"

function* resumeLoop(call: Call, loop: Loop): InProject<number> {
  const { flags } = call
  const headless = loop.driver !== null || namesAgent(flags)
  const { changes, extensions } = yield* changesFor(call, loop, headless)
  const lang = changes.lang ?? loop.contract.lang
  const bench = yield* workbench({ extensions, lang, mode: headless ? modeFor(flags) : "progress" })
  if (headless) return yield* drive(call, bench, prepareResume(loop, changes))

  const decision = yield* bench.provide(reopen(loop, changes))
  bench.screen.clear()
  if (!flags.json && !decision.finishReason) print(wordsFor(lang).reopened)
  printDecision(decision, flags.json)
  return 0
}

export const resume: Command = inProject(function* (call) {
  const found = yield* inItsLanguage(findNamed(call.operands[0]))
  return yield* isPlan(found) ? goOnWithPlan(call, found) : resumeLoop(call, found)
})
