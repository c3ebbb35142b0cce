/** A tick in the file that a goal came from counts as one in GOAL.md. */
import * as Result from "effect/Result"
import { type Condition, conditionKey, splitCondition } from "../../domain/contract.ts"
import type { PlanFile, PlanReader } from "../../plugin/plan-reader.ts"
import { boxesIn, goalIn } from "./goal.ts"
import { splitPlan } from "./split.ts"
import { conditionOf, type Task } from "./task.ts"

/** The key of the condition that a box becomes. */
export const keyOfBox = (text: string): string => conditionKey(splitCondition(conditionOf(text)).text)

const lastRead = new Map<string, { text: string; readers: readonly PlanReader[]; tasks: readonly Task[] }>()

/** Every iteration of every task asks, and a split costs as much as its plan is long. */
const tasksIn = (file: PlanFile, readers: readonly PlanReader[]): readonly Task[] => {
  const known = lastRead.get(file.path)
  if (known?.text === file.text && known.readers === readers) return known.tasks
  const tasks = Result.getOrUndefined(splitPlan(file, readers))?.tasks ?? []
  lastRead.set(file.path, { text: file.text, readers, tasks })
  return tasks
}

/** In a plan, only the task's own boxes count: "Typecheck passes" may stand under every task. */
const boxesFor = (file: PlanFile, task: string | null, readers: readonly PlanReader[]): Task["conditions"] => {
  if (task === null) return goalIn(file.text).boxes
  const key = conditionKey(task)
  const own = tasksIn(file, readers).filter(({ title }) => conditionKey(title) === key)
  return own.flatMap(boxesIn)
}

/** A condition with a command is ticked by that alone. One that stands twice in the file needs both ticks. */
export const withTicksIn = (
  file: PlanFile,
  task: string | null,
  conditions: readonly Condition[],
  readers: readonly PlanReader[],
): Condition[] => {
  const boxes = Map.groupBy(boxesFor(file, task, readers), (box) => keyOfBox(box.text))
  return conditions.map((condition) => {
    const ticked = !condition.check && boxes.get(conditionKey(condition.text))?.every(({ done }) => done)
    return ticked ? { ...condition, done: true } : condition
  })
}
