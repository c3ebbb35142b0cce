import { UsageError } from "@hermes-loop/core/domain/errors.ts"
import { list, status as statusOf } from "@hermes-loop/core/operations/status.ts"
import type { Command } from "../command.ts"
import { findLoop, inProject } from "../project.ts"
import { loopList } from "../terminal/list.ts"
import { painterFor, print, printJson } from "../terminal/output.ts"
import { overview } from "../terminal/summary.ts"

const LISTED = 20

export const status: Command = inProject(function* ({ operands: [id], flags: { all, json } }) {
  if (id === undefined) {
    const loops = yield* list(all || json ? undefined : LISTED)
    if (json) printJson(loops)
    else print(loopList(loops, !all && loops.length >= LISTED).join("\n"))
    return 0
  }
  if (all)
    return yield* new UsageError({
      message: "--all is for the list of loops.",
      remedy: "Leave out the ID, or --all.",
      ko: { message: "--all은 루프 목록에만 씁니다.", remedy: "ID나 --all을 빼세요." },
    })
  const view = yield* statusOf(yield* findLoop(id))
  if (json) printJson(view)
  else print(overview(view, painterFor(1)).join("\n"))
  return 0
})
