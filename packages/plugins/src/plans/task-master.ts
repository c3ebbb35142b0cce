/** Task Master's `tasks.json`: a task for each of its tasks, with the subtasks as conditions. */
import type { PlannedTask, PlanReader } from "@hermes-loop/core/plugin/plan-reader.ts"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { Id, maybe, objectIn, otherFields, paragraphs, Text, withOthers } from "./json.ts"

const fields = { title: Schema.String, description: Text, details: Text, testStrategy: Text, status: Text }
const Subtask = Schema.Struct(fields)
type Subtask = typeof Subtask.Type

const Task = withOthers({
  ...fields,
  id: Id,
  dependencies: maybe(Schema.Array(Id)),
  subtasks: maybe(Schema.Array(Subtask)),
})

const Tag = Schema.Struct({ tasks: Schema.Array(Task) })

/** One in `review` has been built. */
const isClosed = ({ status }: Subtask): boolean => /^(done|completed|cancelled|review)$/i.test(status ?? "")

const isDeferred = ({ status }: Subtask): boolean => status === "deferred"

const textOf = (heading: string, { title, description, details, testStrategy }: Subtask): string =>
  paragraphs(`${heading} ${title}`, description, details, testStrategy)

const taskOf = (task: typeof Task.Type): PlannedTask => {
  const subtasks = task.subtasks?.filter((one) => !isDeferred(one)) ?? []
  // `4.2` is a subtask of task 4.
  const needed = task.dependencies?.map((id) => String(id).replace(/\..*/, ""))
  return {
    id: String(task.id),
    title: task.title,
    goal: paragraphs(
      textOf("##", task),
      otherFields(task, [...Object.keys(Task.schema.fields), "priority", "updatedAt"]),
      ...subtasks.filter((one) => !isClosed(one)).map((one) => textOf("###", one)),
    ),
    conditions: subtasks.map((one) => ({ text: one.title, done: isClosed(one) })),
    done: isClosed(task),
    dependsOn: needed,
  }
}

/** The IDs of the deferred tasks, and of the open ones that need them. */
const putOff = (deferred: readonly string[], tasks: readonly PlannedTask[]): Set<string | undefined> => {
  const ids = new Set<string | undefined>(deferred)
  for (const id of ids)
    for (const task of tasks) if (!task.done && task.dependsOn?.some((needed) => needed === id)) ids.add(task.id)
  return ids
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
    const read = Schema.decodeUnknownSync(Tag)(chosen[1]).tasks
    const tasks = read.map(taskOf)
    const later = putOff(
      read.filter(isDeferred).map(({ id }) => String(id)),
      tasks,
    )
    return {
      tasks: tasks.filter(({ id }) => !later.has(id)),
      unread: [
        ...tasks.filter(({ id }) => later.has(id)).map(({ title }) => title),
        ...tags.filter((tag) => tag !== chosen).map(([name]) => name),
      ],
    }
  },
}
