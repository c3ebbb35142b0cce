/** Task Master's `tasks.json`: a task for each of its tasks, with the subtasks as conditions. */
import type { PlannedTask, PlanReader } from "@hermes-loop/core/plugin/plan-reader.ts"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { Id, maybe, objectIn, paragraphs, Text } from "./json.ts"

const fields = { title: Schema.String, description: Text, details: Text, testStrategy: Text, status: Text }
const Subtask = Schema.Struct(fields)
type Subtask = typeof Subtask.Type

const Task = Schema.Struct({
  ...fields,
  id: Id,
  dependencies: maybe(Schema.Array(Id)),
  subtasks: maybe(Schema.Array(Subtask)),
})

const Tag = Schema.Struct({ tasks: Schema.Array(Task) })

/** Nothing is to be done for it now. */
const isClosed = ({ status }: Subtask): boolean => /^(done|completed|cancelled|deferred)$/i.test(status ?? "")

const textOf = (heading: string, { title, description, details, testStrategy }: Subtask): string =>
  paragraphs(`${heading} ${title}`, description, details, testStrategy)

const taskOf = (task: typeof Task.Type): PlannedTask => {
  const subtasks = task.subtasks ?? []
  // `4.2` is a subtask of task 4.
  const needed = task.dependencies?.map((id) => String(id).replace(/\..*/, ""))
  return {
    id: String(task.id),
    title: task.title,
    goal: paragraphs(textOf("##", task), ...subtasks.filter((one) => !isClosed(one)).map((one) => textOf("###", one))),
    conditions: subtasks.map((one) => ({ text: one.title, done: isClosed(one) })),
    done: isClosed(task),
    dependsOn: needed,
  }
}

const hasTasks = (value: unknown): value is { readonly tasks: readonly unknown[] } =>
  Predicate.hasProperty(value, "tasks") && Array.isArray(value.tasks)

/** Other tools have a list named `tasks` too, with fields that this reader would drop. */
const isItsOwn = (task: unknown): boolean => ["status", "dependencies"].every((key) => Predicate.hasProperty(task, key))

export const taskMaster: PlanReader = {
  name: "task-master",
  read: (file) => {
    const json = objectIn(file)
    // The lists stand under tags, or in an older file at the top.
    const tags = Object.entries(hasTasks(json) ? { master: json } : (json ?? {})).filter(
      ([, tag]) => hasTasks(tag) && tag.tasks.some(isItsOwn),
    )
    const chosen = tags.find(([name]) => name === "master") ?? tags[0]
    if (!chosen) return undefined
    return {
      tasks: Schema.decodeUnknownSync(Tag)(chosen[1]).tasks.map(taskOf),
      unread: tags.filter((tag) => tag !== chosen).map(([name]) => name),
    }
  },
}
