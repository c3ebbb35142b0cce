import { UsageError } from "@hermes-loop/core/operations/errors.ts"
import { findNamed, langOf } from "@hermes-loop/core/operations/find.ts"
import { steer as addNote } from "@hermes-loop/core/operations/steer.ts"
import type { Command } from "../command.ts"
import { inItsLanguage, inProject } from "../project.ts"
import { print, printJson } from "../terminal/output.ts"
import { needsNote } from "../words/errors/usage.ts"
import { wordsFor } from "../words/terminal.ts"

export const steer: Command = inProject(function* ({ operands, flags }) {
  const [id, text] = operands.length > 1 ? operands : [undefined, operands[0]]
  if (text === undefined || (id === undefined && /^(loop-\S+|plan-\d{8}\S+|[\da-f]{6})$/.test(text))) {
    return yield* new UsageError(needsNote())
  }
  const found = yield* inItsLanguage(findNamed(id))
  const noted = yield* addNote(found, text)
  if (flags.json) printJson(noted)
  else print(wordsFor(langOf(found)).noted)
  return 0
})
