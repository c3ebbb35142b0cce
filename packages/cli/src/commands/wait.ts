import { wait as waitForStop } from "@hermes-loop/core/operations/wait.ts"
import { planMeant } from "@hermes-loop/core/plan/find.ts"
import type { Command } from "../command.ts"
import * as forPlans from "../plan/watch.ts"
import { findLoop, inProject } from "../project.ts"
import { printStop } from "../terminal/decision.ts"
import { painterFor, printJson, write } from "../terminal/output.ts"
import { progressLines } from "../terminal/progress.ts"
import { wordsFor } from "../terminal/words.ts"

export const wait: Command = inProject(function* (call) {
  const {
    operands: [id],
    flags,
  } = call
  const plan = yield* planMeant(id)
  if (plan) return yield* forPlans.wait(call, plan)
  const loop = yield* findLoop(id)
  const words = wordsFor(loop.contract.lang)
  const decision = yield* waitForStop(loop, (event) => {
    if (flags.json) printJson(event)
    else for (const line of progressLines(event, words, painterFor(2))) write(2, `${line}\n`)
  })
  return printStop(decision, flags.json)
})
