/** Where a plan stands, which follows from its tasks' loops. A person may have resumed or approved one of them since. */

import type { Check } from "../../domain/check.ts"
import type { Ending } from "../../domain/events.ts"
import { addKnown, currentChecks, isKept, type Loop } from "../../domain/loop.ts"
import { awaitsApproval, confirmedBy } from "../../domain/result.ts"
import { someOf, unique } from "../../domain/text.ts"
import type { Attention } from "../../plugin/attention.ts"
import { planWords } from "../../words/plan.ts"
import { withoutNumber } from "../reading/task.ts"
import type { PlanTask } from "./events.ts"
import type { Plan } from "./plan.ts"

/** Every loop of a plan, by its ID. */
export type Loops = ReadonlyMap<string, Loop>

/** Other tasks have passed since its loop began, so that loop's branch lacks their work. */
export const isOvertaken = (plan: Plan, task: PlanTask): boolean => {
  const link = plan.links.get(task.id)
  if (!link || plan.kind === "folder" || plan.passed.includes(link.loop)) return false
  return link.after !== (plan.passed.at(-1) ?? null)
}

/** A loop that a person has finished after it was overtaken does not count: the plan's branch must hold every task. */
export const loopOf = (plan: Plan, loops: Loops, task: PlanTask): Loop | undefined => {
  const loop = loops.get(plan.links.get(task.id)?.loop ?? "")
  return isOvertaken(plan, task) && hasPassed(loop) ? undefined : loop
}

/** An approval that is pending holds up no other task. */
export const hasPassed = (loop: Loop | undefined): boolean =>
  loop?.ending?.reason === "goal-met" || awaitsApproval(loop)

export const openTasks = (plan: Plan, loops: Loops): PlanTask[] =>
  plan.tasks.filter((task) => !task.done && task.kind !== "manual" && !hasPassed(loopOf(plan, loops, task)))

/** The places of the tasks that the one at `place` needs. */
export const needsOf = ({ kind, tasks }: Pick<Plan, "kind" | "tasks">, place: number): readonly number[] =>
  tasks[place - 1]?.dependsOn ?? (kind === "file" && place > 1 ? [place - 1] : [])

/** For each task, the places of those of `stopped` that it needs, directly or through others. */
export const heldUpBy = (plan: Plan, stopped: readonly PlanTask[]): Map<PlanTask, number[]> => {
  const stoppedPlaces = new Set(stopped.map((task) => placeOf(plan, task)))
  const causes: number[][] = []
  for (const index of plan.tasks.keys()) {
    const through = (place: number): number[] => (stoppedPlaces.has(place) ? [place] : (causes[place - 1] ?? []))
    causes.push(unique(needsOf(plan, index + 1).flatMap(through)))
  }
  return new Map(plan.tasks.map((task, index) => [task, causes[index] ?? []]))
}

const isUnchanged = (loop: Loop): boolean => loop.ending?.reason === "goal-met" && loop.tree === loop.origin.tree

/** It was checked and changed nothing. That says nothing of the work, so it has no part in the plan's grade. */
export const ranOnlyChecks = (loop: Loop): boolean =>
  isUnchanged(loop) && (currentChecks(loop).length > 0 || confirmedBy(loop).length > 0)

/** The task asked for work, and only its agent says that none was needed. */
export const isUnchangedOnWord = ({ kind }: PlanTask, loop: Loop | undefined): boolean =>
  kind === "work" && !!loop && isUnchanged(loop) && confirmedBy(loop).length === 0

/** The closing commands that the plan ended without, as when a person ticked the task that was to pass them. */
export const finalNotRun = (plan: Plan, loops: Loops): string[] => {
  const result = loops.get(plan.passed.at(-1) ?? "")
  if (!result || openTasks(plan, loops).length > 0) return []
  return plan.final.filter((command) => !result.contract.final.includes(command))
}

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
