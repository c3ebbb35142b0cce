import { steer as addNote } from "@hermes-loop/core/operations/steer.ts"
import { type Command, UsageError } from "../command.ts"
import { findLoop, inProject, refuseHeadlessAgent } from "../project.ts"
import { print, printJson } from "../terminal/output.ts"
import { wordsFor } from "../terminal/words.ts"

export const steer: Command = inProject(function* ({ operands, flags }) {
  const [id, text] = operands.length > 1 ? operands : [undefined, operands[0]]
  if (text === undefined || (id === undefined && /^(loop-\S+|[\da-f]{6})$/.test(text))) {
    return yield* new UsageError({
      message: "steer needs a note.",
      remedy: 'Call it as: steer ID "what the agent should know"',
    })
  }
  const loop = yield* findLoop(id)
  yield* refuseHeadlessAgent()
  const { notes } = yield* addNote(loop, text)
  if (flags.json) printJson({ id: loop.id, note: notes.at(-1) })
  else print(wordsFor(loop.contract.lang).noted)
  return 0
})
