/** What a task's loop would be refused for. It is found before the first task starts. */
import * as Result from "effect/Result"
import type { Explained } from "../../domain/errors.ts"
import { agree, blankAgreement } from "../../domain/terms.ts"
import { inTask } from "../../words/errors/plan-file.ts"
import { boxesIn, openConditions } from "../reading/goal.ts"
import { conditionOf, type Task } from "../reading/task.ts"
import type { Plan } from "./plan.ts"
import type { PlanSettings } from "./request.ts"

export const conditionsOf = (kind: Plan["kind"], task: Task): string[] => {
  if (kind === "folder") return openConditions(task.conditions)
  const open = openConditions(boxesIn(task))
  return open.length > 0 ? open : [conditionOf(task.title)]
}

export const limitHitBy = (
  { kind, tasks }: Pick<Plan, "kind" | "tasks">,
  open: readonly Task[],
  { conditions = [] }: Pick<PlanSettings, "conditions">,
): Explained | undefined => {
  for (const [index, task] of tasks.entries()) {
    if (!open.includes(task)) continue
    const terms = { conditions: [...conditionsOf(kind, task), ...conditions] }
    const agreed = Result.flatMap(blankAgreement(task.goal, "en", String), (blank) => agree(blank, terms, String))
    if (Result.isFailure(agreed)) return inTask(index + 1, task.title, agreed.failure)
  }
  return undefined
}
