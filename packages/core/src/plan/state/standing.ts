/** Where a plan stands, which follows from its tasks' loops. A person may have resumed or approved one of them since. */

import type { Check } from "../../domain/check.ts"
import type { Ending } from "../../domain/events.ts"
import { addKnown, isKept, type Loop } from "../../domain/loop.ts"
import { approvalOf } from "../../domain/result.ts"
import { someOf, unique } from "../../domain/text.ts"
import type { Attention } from "../../plugin/attention.ts"
import { planWords } from "../../words/plan.ts"
import { withoutNumber } from "../reading/task.ts"
import type { PlanTask } from "./events.ts"
import type { Plan } from "./plan.ts"

/** Every loop of a plan, by its ID. */
export type Loops = ReadonlyMap<string, Loop>

export const loopOf = (plan: Plan, loops: Loops, task: PlanTask): Loop | undefined =>
  loops.get(plan.links.get(task.id)?.loop ?? "")

export const awaitsApproval = (loop: Loop | undefined): boolean => !!loop && approvalOf(loop)?.state === "pending"

/** An approval that is pending holds up no other task. */
export const hasPassed = (loop: Loop | undefined): boolean =>
  loop?.ending?.reason === "goal-met" || awaitsApproval(loop)

export const openTasks = (plan: Plan, loops: Loops): PlanTask[] =>
  plan.tasks.filter((task) => !task.done && !hasPassed(loopOf(plan, loops, task)))

export const placeOf = (plan: Plan, { id }: PlanTask): number => plan.tasks.findIndex((task) => task.id === id) + 1

export const spentBy = (loops: Iterable<Loop>, measure: "tokens" | "costUsd"): number | null =>
  Iterator.from(loops).reduce<number | null>((sum, loop) => addKnown(sum, loop[measure]), null)

/** What the agent said that it did, in the iterations that made a commit. Else, what it said last. */
export const actionsOf = (loop: Loop): string[] => {
  const claimed = loop.iterations.filter((iteration) => iteration.verdict !== null && isKept(iteration))
  const committed = claimed.filter(({ commit }) => commit !== null)
  return unique((committed.length > 0 ? committed : claimed.slice(-1)).map(({ action }) => action)).slice(-8)
}

/** Failures that an earlier task left are no reason for doubt once `checks`, on the whole work, have none. */
export const stillStanding = (attention: readonly Attention[], checks: readonly Check[]): readonly Attention[] =>
  checks.some(({ tolerated }) => tolerated) ? attention : attention.filter(({ kind }) => kind !== "old-failures")

/** How the plan ends by its tasks alone. Null while one is open and none of the open ones has stopped. */
export const endingOfTasks = (plan: Plan, loops: Loops): Ending | null => {
  const say = planWords(plan.lang)
  const open = openTasks(plan, loops)
  if (open.length === 0) {
    const pending = plan.tasks.flatMap((task, index) =>
      awaitsApproval(loopOf(plan, loops, task)) ? `${index + 1}` : [],
    )
    return pending.length > 0
      ? { reason: "blocked", detail: say.awaitsApproval(someOf(pending, 10)), flags: [] }
      : { reason: "goal-met", detail: say.done, flags: [] }
  }
  for (const task of open) {
    const ending = loopOf(plan, loops, task)?.ending
    if (ending)
      return { ...ending, detail: say.taskStopped(placeOf(plan, task), withoutNumber(task.title), ending.detail) }
  }
  return null
}

/** The stops that are the plan's own, and no task's. */
const OWN_REASONS: readonly Ending["reason"][] = ["budget", "user-stop", "error"]

export const endingOf = (plan: Plan, loops: Loops): Ending | null => {
  if (!plan.ending) return null
  return OWN_REASONS.includes(plan.ending.reason) && openTasks(plan, loops).length > 0
    ? plan.ending
    : endingOfTasks(plan, loops)
}
