import { join } from "node:path"
import { UsageError } from "@hermes-loop/core/operations/errors.ts"
import { findLoopOrTask, type Loop } from "@hermes-loop/core/operations/find.ts"
import { privateFolder } from "@hermes-loop/core/operations/project.ts"
import { step as endIteration } from "@hermes-loop/core/operations/step.ts"
import * as Effect from "effect/Effect"
import type { Command } from "../command.ts"
import { DETACHED } from "../driving/mode.ts"
import { workbenchFor } from "../layers.ts"
import { type InProject, inItsLanguage, inProject } from "../project.ts"
import { bindToCaller } from "../skill/hook/binding.ts"
import { printDecision } from "../terminal/decision.ts"
import { write } from "../terminal/output.ts"
import { stepNeeds } from "../words/errors/arguments.ts"
import { skillWordsFor } from "../words/skill.ts"

function* handOver({ id, contract, ending }: Loop, root: string): InProject<number | undefined> {
  const { inBackground } = yield* Effect.promise(() => import("../driving/background-step.ts"))
  if (!ending) write(2, `${skillWordsFor(contract.lang).goesOn}\n`)
  const job = join(yield* privateFolder(id), "step")
  return yield* inBackground(job, [`${root}/packages/cli/bin/hermes-loop.js`, ...process.argv.slice(2)])
}

export const step: Command = inProject(function* ({ operands: [id], flags, root }) {
  const { action, verdict, signal, testChanges, dispute, title, summary } = flags
  if (action === undefined) return yield* new UsageError(stepNeeds("--action"))
  if (verdict === undefined) return yield* new UsageError(stepNeeds("--verdict"))
  const loop = yield* inItsLanguage(findLoopOrTask(id))
  const isReviewed = verdict === "goal-met" && Boolean(loop.contract.review)
  const code = isReviewed && !DETACHED ? yield* handOver(loop, root) : undefined
  if (code !== undefined) return code
  const { provide, screen } = yield* workbenchFor(root, loop, "quiet")
  const decision = yield* provide(endIteration(loop, { action, verdict, signal, testChanges, dispute, title, summary }))
  yield* bindToCaller(loop.id)
  screen.clear()
  printDecision(decision, flags.json)
  return 0
})
