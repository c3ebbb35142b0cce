import { find, isPlan, langOf } from "@hermes-loop/core/operations/find.ts"
import { status } from "@hermes-loop/core/operations/status.ts"
import { wait as waitForStop } from "@hermes-loop/core/operations/wait.ts"
import { planStatus, waitForPlan } from "@hermes-loop/core/operations/watch-plan.ts"
import * as Effect from "effect/Effect"
import type { Command } from "../command.ts"
import { inItsLanguage, inProject } from "../project.ts"
import { refreshIfStale } from "../stale.ts"
import { printStop } from "../terminal/decision.ts"
import { painterFor, printJson, write } from "../terminal/output.ts"
import { printPlanStop, printTask } from "../terminal/plan.ts"
import { progressLines } from "../terminal/progress.ts"
import { wordsFor } from "../words/terminal.ts"

export const wait: Command = inProject(function* ({ operands: [id], flags: { json }, root }) {
  const found = yield* inItsLanguage(find(id))
  // Also when the wait fails, since a driver that was killed leaves a page that says it runs.
  const refresh = Effect.gen(function* () {
    yield* refreshIfStale(root, isPlan(found) ? yield* planStatus(found.id) : yield* status(found.id))
  })
  yield* Effect.addFinalizer(() => Effect.ignore(refresh))
  if (isPlan(found)) return printPlanStop(yield* waitForPlan(found, (task) => printTask(found.id, task, json)), json)
  const words = wordsFor(langOf(found))
  const decision = yield* waitForStop(found, (event) => {
    if (json) printJson(event)
    else for (const line of progressLines(event, words, painterFor(2))) write(2, `${line}\n`)
  })
  return printStop(decision, json)
})
