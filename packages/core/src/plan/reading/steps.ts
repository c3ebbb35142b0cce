/** Whose a step of a plan is: the agent's, the loop's own, or a person's. */
import { splitCondition } from "../../domain/contract.ts"
import { CHECKPOINT, CHECKS_PASS, COMMIT_STEP, DONE_STATUS, MANUAL_STEP, VERIFICATION } from "../../words/typed-plan.ts"
import { withoutLabel } from "./label.ts"
import { type Box, wordsOf } from "./outline.ts"
import { conditionOf, type Task } from "./task.ts"

export const isDoneStatus = (status: string): boolean => DONE_STATUS.test(status)

/** A step with a command is a condition, whatever its words. */
export const ownerOf = (step: string): "agent" | "loop" | "person" => {
  if (splitCondition(conditionOf(step)).command !== null) return "agent"
  const words = withoutLabel(step)
  if (COMMIT_STEP.test(words)) return "loop"
  return MANUAL_STEP.test(words) ? "person" : "agent"
}

/** An optional box is no condition, but stays in the goal's text. */
export const stepsOf = (boxes: readonly Box[]): Pick<Task, "conditions" | "manual" | "done"> => {
  const { agent = [], person = [] } = Object.groupBy(boxes, ({ text }) => ownerOf(text))
  const conditions = agent.filter(({ optional }) => !optional).map(({ text, done }) => ({ text, done }))
  const deciding = conditions.length > 0 ? conditions : boxes
  return {
    conditions,
    manual: person.filter(({ done }) => !done).map(({ text }) => text),
    done: deciding.length > 0 && deciding.every(({ done }) => done),
  }
}

/** No agent is called for a checkpoint whose checks pass, so each of its lines must ask for nothing else. */
const isCheckpoint = (title: string, goal: string): boolean => {
  const name = withoutLabel(title)
  const details = goal
    .split("\n")
    .filter((line) => !line.includes(title))
    .map((line) => wordsOf(line.replace(/^\s*[-*+]\s+(\[.\]\s*)?/, "")))
    .filter((line) => /\p{L}/u.test(line))
  if (!details.every((line) => CHECKS_PASS.test(line))) return false
  return (
    (CHECKPOINT.test(name) && details.length > 0) ||
    (name !== "" && CHECKS_PASS.test(name.replace(CHECKPOINT, "").trim()))
  )
}

export const kindOf = (title: string, goal: string, conditions: Task["conditions"]): Task["kind"] => {
  if (conditions.length === 0 && ownerOf(title) === "person") return "manual"
  if (isCheckpoint(title, goal)) return "checkpoint"
  const name = withoutLabel(title)
  const onlyLooks =
    [CHECKPOINT, VERIFICATION].some((words) => words.test(name)) || (name !== "" && CHECKS_PASS.test(name))
  return onlyLooks ? "verification" : "work"
}
