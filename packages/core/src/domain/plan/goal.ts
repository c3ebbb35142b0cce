/** A goal file: its open boxes are the loop's conditions, and a tick there counts as one in GOAL.md. */
import { type Condition, conditionKey, splitCondition } from "../contract.ts"
import { oneLine } from "../text.ts"
import { withoutFrontMatter } from "./front-matter.ts"
import { boxesOf, outlineOf } from "./outline.ts"
import { conditionOf, type Task } from "./task.ts"

/** The whole file as one task. */
export const goalIn = (text: string, file: string | null = null): Task => {
  const { title, description, body } = withoutFrontMatter(text)
  const goal = body || description || title || ""
  const lines = goal.split("\n")
  const blocks = outlineOf(lines)
  const conditions = boxesOf(blocks).map(({ text, done }) => ({ text, done }))
  const [first] = blocks
  const opening = first?.kind === "item" ? first.box?.text : first?.kind === "heading" ? first.text : undefined
  // A comment or a code block may come before the first words.
  const opens = first?.line === 0 || /^<!--/.test(goal)
  return {
    title: oneLine(title ?? (opens ? opening : undefined) ?? lines[0] ?? ""),
    goal,
    conditions,
    done: conditions.length > 0 && conditions.every(({ done }) => done),
    file,
  }
}

/** As `--condition` takes them. */
export const openConditions = ({ conditions }: Task): string[] =>
  conditions.filter(({ done }) => !done).map(({ text }) => conditionOf(text))

/** A condition with a command is ticked by that alone. One that stands twice in the file needs both ticks. */
export const withTicksOf = (
  task: Task,
  conditions: readonly Condition[],
  mask: (text: string) => string,
): Condition[] => {
  const keyOf = (text: string): string => conditionKey(splitCondition(conditionOf(mask(text))).text)
  // A task with no box of its own has its title as its condition.
  const boxes = Map.groupBy([{ text: task.title, done: task.done }, ...task.conditions], ({ text }) => keyOf(text))
  return conditions.map((condition) => {
    const ticked = !condition.check && boxes.get(conditionKey(condition.text))?.every(({ done }) => done)
    return ticked ? { ...condition, done: true } : condition
  })
}
