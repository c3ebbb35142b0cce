/** A goal file: its open boxes are the loop's conditions. */
import { oneLine } from "../../domain/text.ts"
import { withoutFrontMatter } from "./front-matter.ts"
import { type Box, boxesOf, outlineOf } from "./outline.ts"
import { isDoneStatus, ownerOf } from "./steps.ts"
import { conditionOf, type Task, withoutCommand } from "./task.ts"

export interface Goal {
  readonly title: string
  readonly goal: string
  /** Without those that only say to commit. */
  readonly boxes: readonly Box[]
  /** Its front matter says so. */
  readonly isFinished: boolean
}

/** The whole file as one task. */
export const goalIn = (text: string): Goal => {
  const { title, description, status, body } = withoutFrontMatter(text)
  const goal = body || description || title || ""
  const lines = goal.split("\n")
  const blocks = outlineOf(lines)
  const [first] = blocks
  const opening = first?.kind === "item" ? first.box?.text : first?.kind === "heading" ? first.text : undefined
  // A comment or a code block may come before the first words.
  const opens = first?.line === 0 || /^<!--/.test(goal)
  return {
    title: oneLine(title ?? (opens ? opening : undefined) ?? lines[0] ?? ""),
    goal,
    boxes: boxesOf(blocks).filter((box) => ownerOf(box.text) !== "loop"),
    isFinished: isDoneStatus(status ?? ""),
  }
}

/** A task with no box beneath it is its own one box. */
export const boxesIn = ({ title, done, conditions }: Task): Task["conditions"] =>
  conditions.length > 0 ? conditions : [{ text: title, done }]

/** As `--condition` takes them. */
export const openConditions = (boxes: Task["conditions"]): string[] =>
  boxes.filter(({ done }) => !done).map(({ text }) => conditionOf(text))

/** Relative to the project if it lies within, so that a worktree's copy is found too. */
export const placeIn = (project: string, path: string): string =>
  path.startsWith(`${project}/`) ? path.slice(project.length + 1) : path

export interface GoalRequest {
  readonly goal: string
  readonly title: string
  readonly conditions: readonly string[]
  readonly goalFile: { readonly path: string; readonly task: null } | undefined
}

/** `path` is the file's real path. Standard input has none, and may be a stranger's text, so no command comes from it. */
export const goalRequest = (text: string, path: string | null, project: string): GoalRequest => {
  const { goal, title, boxes } = goalIn(text)
  const conditions = openConditions(boxes)
  if (path === null) return { goal, title, conditions: conditions.map(withoutCommand), goalFile: undefined }
  const goalFile = conditions.length > 0 ? { path: placeIn(project, path), task: null } : undefined
  return { goal, title, conditions, goalFile }
}
