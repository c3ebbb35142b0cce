/** What a plan's file, or a folder of goals, asks for. */

import * as Schema from "effect/Schema"
import { conditionKey } from "../../domain/contract.ts"
import { absentAs } from "../../domain/stored.ts"
import { TASK_NUMBER } from "../../words/typed.ts"
import { DONE_MARK } from "../../words/typed-plan.ts"

export const Task = Schema.Struct({
  title: Schema.String,
  /** Its part of the plan, which becomes its loop's goal. */
  goal: Schema.String,
  conditions: Schema.Array(Schema.Struct({ text: Schema.String, done: Schema.Boolean })),
  /** Whether the file says so. */
  done: Schema.Boolean,
  /** In a folder, the goal file's name. */
  file: Schema.NullOr(Schema.String),
  /** The places, from 1, of the earlier tasks that it needs. Null is the one before. */
  dependsOn: absentAs(Schema.NullOr(Schema.Array(Schema.Int)), null),
  /** Its open steps that only a person can take. */
  manual: absentAs(Schema.Array(Schema.String), []),
  /**
   * A checkpoint only asks that the checks pass. A verification has an agent look the work over, and may change nothing
   * either. A manual task is all the person's, and gets no loop.
   */
  kind: absentAs(Schema.Literals(["work", "checkpoint", "verification", "manual"]), "work"),
})
export type Task = typeof Task.Type

export interface Split {
  readonly title: string
  /** The whole plan, for the agents. */
  readonly text: string
  readonly verify: readonly string[]
  /** The commands that must pass when the last task ends. */
  readonly final: readonly string[]
  /** The headings that only inform the agents. */
  readonly background: readonly string[]
  /** The headings that hold work or commands, and belong to no task. */
  readonly unread: readonly string[]
  /** In the order that they run. */
  readonly tasks: readonly Task[]
}

export const withoutNumber = (title: string): string => title.replace(TASK_NUMBER, "")

/** Marking a task as done does not make it another. */
export const titleKey = (title: string): string => conditionKey(withoutNumber(title.replace(DONE_MARK, "").trim()))

/** What tells that a task of an edited file is one that was there before, the surest sign first. */
export const SIGNS: readonly ((task: Task) => string)[] = [
  ({ file, title, conditions }) => [file, withoutNumber(title), ...conditions.map(({ text }) => text)].join(),
  ({ file, title }) => [file, titleKey(title)].join(),
  // A stored plan may know a task by the heading of its boxes, as in "Login › Acceptance criteria".
  ({ file, title, conditions }) => [file, titleKey(title.replace(/ › .*/, "")), conditions[0]?.text].join(),
]

const CODE_SPAN = /(`+).*?\1/g

/** Makes every ` :: ` plain text, which would otherwise begin a condition's command. */
export const withoutCommand = (text: string): string => text.replace(/\s+::(\s+|$)/g, "::")

/** A box as a condition: `TEXT`, or `TEXT :: COMMAND`. In a code span, as in a Haskell type, `::` is only text. */
export const conditionOf = (box: string): string =>
  box.replace(CODE_SPAN, withoutCommand).replace(/(\s::\s+)(`+) ?(.+?) ?\2$/, "$1$3")
