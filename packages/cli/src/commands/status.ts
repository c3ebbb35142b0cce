import { UsageError } from "@hermes-loop/core/operations/errors.ts"
import { find, isPlan } from "@hermes-loop/core/operations/find.ts"
import { hasPlans, list, status as statusOf } from "@hermes-loop/core/operations/status.ts"
import * as Effect from "effect/Effect"
import type { Call, Command } from "../command.ts"
import { type InProject, inItsLanguage, inProject } from "../project.ts"
import { refreshIfStale } from "../stale.ts"
import { language } from "../terminal/language.ts"
import { loopList } from "../terminal/list.ts"
import { painterFor, print, printJson } from "../terminal/output.ts"
import { overview } from "../terminal/summary.ts"
import { allIsForTheList } from "../words/errors/arguments.ts"

const LOOPS_LISTED = 20
const PLANS_LISTED = 5

/** Most projects have no plan, so what shows one is loaded only when there is. */
const forPlans = Effect.promise(async () => ({
  ...(await import("@hermes-loop/core/operations/watch-plan.ts")),
  ...(await import("../terminal/plan.ts")),
}))

function* showList({ flags: { all, json } }: Call): InProject<void> {
  if (json) return printJson(yield* list())
  if (yield* hasPlans) {
    const { listPlans, planList } = yield* forPlans
    const plans = yield* listPlans(all ? undefined : PLANS_LISTED)
    if (plans.length > 0) print(`${planList(plans, language(), painterFor(1)).join("\n")}\n`)
  }
  const loops = yield* list(all ? undefined : LOOPS_LISTED)
  print(loopList(loops, !all && loops.length >= LOOPS_LISTED).join("\n"))
}

function* showOne(id: string, { flags: { json }, root }: Call): InProject<void> {
  const found = yield* inItsLanguage(find(id))
  if (isPlan(found)) {
    const { planStatus, planOverview } = yield* forPlans
    const view = yield* planStatus(found)
    yield* refreshIfStale(root, view)
    return json ? printJson(view) : print(planOverview(view, painterFor(1)).join("\n"))
  }
  const view = yield* statusOf(found)
  yield* refreshIfStale(root, view)
  return json ? printJson(view) : print(overview(view, painterFor(1)).join("\n"))
}

export const status: Command = inProject(function* (call) {
  const [id] = call.operands
  if (id !== undefined && call.flags.all) return yield* new UsageError(allIsForTheList())
  yield* id === undefined ? showList(call) : showOne(id, call)
  return 0
})
