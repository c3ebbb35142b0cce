/** `status` and `wait` on a plan. They load no plugin. */
import type { Plan } from "@hermes-loop/core/plan/state/plan.ts"
import { listPlans, planStatus, waitForPlan } from "@hermes-loop/core/plan/watch.ts"
import type { Call } from "../command.ts"
import type { InProject } from "../project.ts"
import { language, useLanguage } from "../terminal/language.ts"
import { painterFor, print, printJson } from "../terminal/output.ts"
import { overview, planList, printStop, printTask } from "./lines.ts"

const LISTED = 5

export function* list({ flags }: Call): InProject<void> {
  const plans = yield* listPlans(flags.all ? undefined : LISTED)
  if (plans.length > 0) print(`${planList(plans, language(), painterFor(1)).join("\n")}\n`)
}

export function* status({ flags }: Call, plan: Plan): InProject<number> {
  const view = yield* planStatus(plan)
  if (flags.json) printJson(view)
  else print(overview(view, painterFor(1)).join("\n"))
  return 0
}

export function* wait({ flags }: Call, plan: Plan): InProject<number> {
  useLanguage(plan.lang)
  return printStop(yield* waitForPlan(plan, (task) => printTask(plan.id, task, flags.json)), flags.json)
}
