import { wait as waitForStop } from "@hermes-loop/core/operations/wait.ts"
import type { Command } from "../command.ts"
import { findLoop, inProject } from "../project.ts"
import { printStop } from "../terminal/decision.ts"
import { painterFor, printJson, write } from "../terminal/output.ts"
import { progressLines } from "../terminal/progress.ts"
import { wordsFor } from "../terminal/words.ts"

export const wait: Command = inProject(function* ({ operands: [id], flags }) {
  const loop = yield* findLoop(id)
  const words = wordsFor(loop.contract.lang)
  const decision = yield* waitForStop(loop, (event) => {
    if (flags.json) printJson(event)
    else for (const line of progressLines(event, words, painterFor(2))) write(2, `${line}\n`)
  })
  return printStop(decision, flags.json)
})
