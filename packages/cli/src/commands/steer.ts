import { UsageError } from "@hermes-loop/core/domain/errors.ts"
import { steer as addNote } from "@hermes-loop/core/operations/steer.ts"
import type { Command } from "../command.ts"
import { findLoop, inProject } from "../project.ts"
import { print, printJson } from "../terminal/output.ts"
import { wordsFor } from "../terminal/words.ts"

export const steer: Command = inProject(function* ({ operands, flags }) {
  const [id, text] = operands.length > 1 ? operands : [undefined, operands[0]]
  if (text === undefined || (id === undefined && /^(loop-\S+|[\da-f]{6})$/.test(text))) {
    return yield* new UsageError({
      message: "steer needs a note.",
      remedy: 'Call it as: steer ID "what the agent should know"',
      ko: { message: "steer에는 메모가 필요합니다.", remedy: '이렇게 부르세요: steer ID "에이전트가 알아야 할 것"' },
    })
  }
  const loop = yield* findLoop(id)
  const noted = yield* addNote(loop, text)
  if (flags.json) printJson(noted)
  else print(wordsFor(loop.contract.lang).noted)
  return 0
})
