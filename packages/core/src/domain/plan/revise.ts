/** A plan's file may be edited between runs. This tells which of its tasks are the ones that were there before. */
import type { PlanTask } from "./events.ts"
import type { Plan } from "./plan.ts"
import { SIGNS, type Task } from "./task.ts"

/** For each of `tasks`, the one of `known` that it is. Tasks that look alike are paired in order. */
export const recognise = (known: readonly PlanTask[], tasks: readonly Task[]): (PlanTask | undefined)[] => {
  const found: (PlanTask | undefined)[] = tasks.map(() => undefined)
  for (const signOf of SIGNS) {
    const taken = new Set(found)
    const free = Map.groupBy(
      known.filter((task) => !taken.has(task)),
      signOf,
    )
    free.delete("")
    for (const [index, task] of tasks.entries()) found[index] ??= free.get(signOf(task))?.shift()
  }
  return found
}

const tickOn = (task: PlanTask, condition = ""): string => `${task.id} ${condition}`

const gainedTicks = (was: PlanTask, now: Task): string[] => [
  ...(now.done && !was.done ? [tickOn(was)] : []),
  ...now.conditions
    .filter(({ text, done }) => done && was.conditions.some((old) => old.text === text && !old.done))
    .map(({ text }) => tickOn(was, text)),
]

/** The ticks that `tasks` have, and the plan's own lack. */
export const newTicks = (plan: Plan, tasks: readonly Task[]): string[] => {
  const known = recognise(plan.tasks, tasks)
  return tasks.flatMap((task, index) => (known[index] ? gainedTicks(known[index], task) : []))
}

/**
 * The plan's tasks after its file was read again. A task that has passed stays, also when the file no longer has it.
 * A tick that came while agents were at work is their word, and ends no task.
 */
export const revise = (plan: Plan, tasks: readonly Task[]): PlanTask[] => {
  const known = recognise(plan.tasks, tasks)
  const doubted = new Set(plan.agentsTicks ?? newTicks(plan, tasks))
  let id = Math.max(0, ...plan.tasks.map((task) => task.id), ...plan.links.keys())
  const revised = tasks.map((task, index): PlanTask => {
    const was = known[index]
    if (!was) return { ...task, id: ++id }
    const conditions = task.conditions.map(({ text, done }) => ({
      text,
      done: done && !doubted.has(tickOn(was, text)),
    }))
    return { ...task, id: was.id, conditions, done: task.done && !doubted.has(tickOn(was)) }
  })
  const hasPassed = (task: PlanTask): boolean => plan.passed.includes(plan.links.get(task.id)?.loop ?? "")
  return [...plan.tasks.filter((task) => !known.includes(task) && hasPassed(task)), ...revised]
}
