import { step as endIteration } from "@hermes-loop/core/operations/step.ts"
import { type Command, UsageError } from "../command.ts"
import { workbenchFor } from "../layers.ts"
import { findLoop, inProject, refuseHeadlessAgent } from "../project.ts"
import { bindToCaller } from "../skill/hook/binding.ts"
import { outcomeOf, printDecision } from "./outcome.ts"

export const step: Command = inProject(function* ({ operands: [id], flags, root }) {
  const { action, verdict, signal, testChanges } = flags
  if (action === undefined || verdict === undefined) {
    const message = `step needs ${action === undefined ? "--action" : "--verdict"}.`
    return yield* new UsageError({
      message,
      remedy: 'Call it as: step ID --action "what was done" --verdict continue|goal-met|blocked',
    })
  }
  const before = yield* findLoop(id)
  yield* refuseHeadlessAgent()
  const bench = yield* workbenchFor(root, before, "quiet")
  const loop = yield* bench.provide(endIteration(before, { action, verdict, testChanges }, signal))
  yield* bindToCaller(loop.id)
  printDecision(yield* outcomeOf(loop, bench), flags.json, loop.notes.slice(loop.iterations.at(-2)?.heard ?? 0))
  return 0
})
