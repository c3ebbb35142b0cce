import { UsageError } from "@hermes-loop/core/domain/errors.ts"
import { list, status as statusOf } from "@hermes-loop/core/operations/status.ts"
import { planMeant } from "@hermes-loop/core/plan/find.ts"
import { Storage } from "@hermes-loop/core/services/Storage.ts"
import * as Effect from "effect/Effect"
import type { Command } from "../command.ts"
import { findLoop, inProject } from "../project.ts"
import { loopList } from "../terminal/list.ts"
import { painterFor, print, printJson } from "../terminal/output.ts"
import { overview } from "../terminal/summary.ts"

const LISTED = 20

const forPlans = Effect.promise(() => import("../plan/watch.ts"))

export const status: Command = inProject(function* (call) {
  const [[id], { all, json }] = [call.operands, call.flags]
  if (id === undefined) {
    if (!json && (yield* (yield* Storage).plans.ids()).length > 0) yield* (yield* forPlans).list(call)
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
  const plan = yield* planMeant(id)
  if (plan) return yield* (yield* forPlans).status(call, plan)
  const view = yield* statusOf(yield* findLoop(id))
  if (json) printJson(view)
  else print(overview(view, painterFor(1)).join("\n"))
  return 0
})
