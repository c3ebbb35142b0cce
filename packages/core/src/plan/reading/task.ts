/** What a plan's file, or a folder of goals, asks for. */

import * as Schema from "effect/Schema"
import { conditionKey } from "../../domain/contract.ts"
import { TASK_NUMBER } from "../../words/typed.ts"

export const Task = Schema.Struct({
  title: Schema.String,
  /** Its part of the plan, which becomes its loop's goal. */
  goal: Schema.String,
  conditions: Schema.Array(Schema.Struct({ text: Schema.String, done: Schema.Boolean })),
  /** Whether the file says so. */
  done: Schema.Boolean,
  /** In a folder, the goal file's name. */
  file: Schema.NullOr(Schema.String),
})
export type Task = typeof Task.Type

export interface Split {
  readonly title: string
  /** The whole plan, for the agents. */
  readonly text: string
  readonly verify: readonly string[]
  readonly tasks: readonly Task[]
}

export const withoutNumber = (title: string): string => title.replace(TASK_NUMBER, "")

/** What tells that a task of an edited file is one that was there before, the surest sign first. */
export const SIGNS: readonly ((task: Task) => string)[] = [
  ({ file, title, conditions }) => [file, withoutNumber(title), ...conditions.map(({ text }) => text)].join(),
  ({ file, title }) => [file, conditionKey(withoutNumber(title))].join(),
]

const CODE_SPAN = /(`+).*?\1/g

/** Makes every ` :: ` plain text, which would otherwise begin a condition's command. */
export const withoutCommand = (text: string): string => text.replace(/\s+::(\s+|$)/g, "::")

/** A box as a condition: `TEXT`, or `TEXT :: COMMAND`. In a code span, as in a Haskell type, `::` is only text. */
export const conditionOf = (box: string): string =>
  box.replace(CODE_SPAN, withoutCommand).replace(/(\s::\s+)(`+) ?(.+?) ?\2$/, "$1$3")
