/** A plan's file may be edited between runs. This tells which of its tasks are the ones that were there before. */

import { SIGNS, type Split, type Task } from "../reading/task.ts"
import type { PlanTask } from "./events.ts"
import type { Plan } from "./plan.ts"

/** For each of `tasks`, the one of `known` that it is. Tasks that look alike are paired in order. */
export const recognise = (known: readonly PlanTask[], tasks: readonly Task[]): (PlanTask | undefined)[] => {
  const found: (PlanTask | undefined)[] = tasks.map(() => undefined)
  for (const signOf of SIGNS) {
    const taken = new Set(found)
    const free = Map.groupBy(
      known.filter((task) => !taken.has(task)),
      signOf,
    )
    for (const [index, task] of tasks.entries()) found[index] ??= free.get(signOf(task))?.shift()
  }
  return found
}

/**
 * Whether a file that was read again is still this plan, and not another under its name. Plans from one template share
 * a title or a task such as "Update the docs", which must not count as finished.
 */
export const isSamePlan = (plan: Plan, { title, tasks }: Split): boolean => {
  const kept = recognise(plan.tasks, tasks).filter(Boolean).length
  if (title !== plan.title) return 2 * kept > plan.tasks.length
  return plan.ending?.reason === "goal-met" ? 2 * kept >= plan.tasks.length : kept > 0
}

const editOf = (task: PlanTask, box = ""): string => `${task.id} ${box}`

const editsTo = (was: PlanTask, now: Task): string[] => [
  ...(now.done && !was.done ? [editOf(was)] : []),
  ...was.conditions
    .filter(({ text, done }) => !done && !now.conditions.some((box) => box.text === text && !box.done))
    .map(({ text }) => editOf(was, text)),
]

/** The open tasks and boxes of the plan that `tasks` have ticked, or lack. */
export const editsIn = (plan: Plan, tasks: readonly Task[]): string[] => {
  const known = recognise(plan.tasks, tasks)
  return tasks.flatMap((task, index) => (known[index] ? editsTo(known[index], task) : []))
}

/**
 * The plan's tasks after its file was read again. A task that has passed stays, also when the file no longer has it.
 * What was ticked or taken out while agents were at work is their word, and settles nothing.
 */
export const revise = (plan: Plan, tasks: readonly Task[]): PlanTask[] => {
  const known = recognise(plan.tasks, tasks)
  const doubted = new Set(plan.agentsEdits ?? editsIn(plan, tasks))
  let id = Math.max(0, ...plan.tasks.map((task) => task.id), ...plan.links.keys())
  const revised = tasks.map((task, index): PlanTask => {
    const was = known[index]
    if (!was) return { ...task, id: ++id, dropped: [] }
    const isPersons = (box?: string): boolean => !doubted.has(editOf(was, box))
    const isGone = (text: string): boolean => !task.conditions.some((box) => box.text === text)
    return {
      ...task,
      id: was.id,
      conditions: task.conditions.map(({ text, done }) => ({ text, done: done && isPersons(text) })),
      done: task.done && isPersons(),
      dropped: [...was.dropped, ...was.conditions.map(({ text }) => text).filter(isPersons)].filter(isGone),
    }
  })
  const hasPassed = (task: PlanTask): boolean => plan.passed.includes(plan.links.get(task.id)?.loop ?? "")
  const kept = plan.tasks.filter((task) => !known.includes(task) && hasPassed(task))
  return [
    ...kept.map((task) => ({ ...task, dependsOn: [] })),
    ...revised.map((task) => ({ ...task, dependsOn: task.dependsOn?.map((place) => place + kept.length) ?? null })),
  ]
}
