/** The end of a plan's run: its last events, its report and the notification. */

import { resolve } from "node:path"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { Ending } from "../domain/events.ts"
import { notify } from "../iteration/notify.ts"
import type { Showing } from "../iteration/record.ts"
import type { Registry } from "../plugin/Registry.ts"
import type { Steps } from "../services/program.ts"
import type { Redaction } from "../services/Redaction.ts"
import type { Shell } from "../services/Shell.ts"
import { Storage } from "../services/Storage.ts"
import { planWords } from "../words/plan.ts"
import { describePlan } from "./describe.ts"
import { writePlanPage } from "./page.ts"
import { readSource } from "./source.ts"
import { type Plan, secondsDriven } from "./state/plan.ts"
import { editsIn } from "./state/revise.ts"

export const stoppedOnRequest = (plan: Plan): Ending => ({
  reason: "user-stop",
  detail: planWords(plan.lang).stopped,
  flags: [],
})

/** Notes the time that the driver had, and what became of the file meanwhile. */
export const release = Effect.fnUntraced(function* (plan: Plan): Steps<Plan, Redaction | Registry | Storage> {
  const storage = yield* Storage
  const edits = plan.settings.worktree
    ? []
    : yield* Effect.match(readSource(resolve(plan.project, plan.source)), {
        onSuccess: ({ tasks }) => editsIn(plan, tasks),
        onFailure: () => null,
      })
  const seconds = secondsDriven(plan, yield* Clock.currentTimeMillis)
  return yield* storage.plans.append(plan, [{ type: "released", seconds, edits }])
})

/** Call it with the plan held. A call that had no task to run notifies nobody. */
export const finishPlan = Effect.fnUntraced(function* (
  known: Plan,
  ending: Ending,
  { notifies = true } = {},
): Steps<Plan, Shell | Showing> {
  const storage = yield* Storage
  const plan = yield* storage.plans.append(known, [{ type: "finished", ending }])
  const report = yield* writePlanPage(plan)
  if (notifies && plan.driver?.notify) yield* notify(plan.driver.notify, yield* describePlan(plan), report)
  return plan
})
