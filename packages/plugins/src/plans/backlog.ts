/** A task of Backlog.md: one Markdown file, with its ID, status and dependencies in the front matter. */
import { readFileSync } from "node:fs"
import { dirname, join } from "node:path"
import type { PlanReader } from "@hermes-loop/core/plugin/plan-reader.ts"
import * as Schema from "effect/Schema"
import { fieldsIn, frontMatterIn } from "./front-matter.ts"
import { Id, maybe } from "./json.ts"

const Fields = Schema.Struct({
  id: Schema.String.check(Schema.isPattern(/^[a-z]+-[\d.]+$/i)),
  title: Schema.String,
  status: Schema.String,
  dependencies: maybe(Schema.Array(Id)),
})

const parse = (text: string): (typeof Fields.Type & { readonly body: string }) | undefined => {
  const { yaml, body } = frontMatterIn(text)
  const fields = fieldsIn(yaml)
  return Schema.is(Fields)(fields) ? { ...fields, body } : undefined
}

/** A project may change its prefix, so `task-7` and `BACK-7` are one task. */
const numberOf = (id: string | number): string => String(id).replace(/^[a-z]+-/i, "")

const isClosed = (status: string | undefined): boolean => /^(done|completed?|cancell?ed|won't do)$/i.test(status ?? "")

/** A finished task stands beside the open ones, or has been moved to `completed`. */
const isFinished = (folder: string, number: string): boolean =>
  [...new Bun.Glob(`{tasks,completed}/*-${number.replace(/[^\d.]/g, "")} *.md`).scanSync(join(folder, ".."))].some(
    (path) => isClosed(parse(readFileSync(join(folder, "..", path), "utf8"))?.status),
  )

export const backlog: PlanReader = {
  name: "backlog",
  read: ({ path, text }) => {
    const task = parse(text)
    if (!task) return undefined
    const { id, title, status, body } = task
    const done = isClosed(status)
    const needed = done ? [] : (task.dependencies ?? []).map(numberOf)
    const dependsOn = needed.filter((number) => !isFinished(dirname(path), number))
    return { title, tasks: [{ id: numberOf(id), title, goal: `# ${title}\n\n${body.trim()}`, done, dependsOn }] }
  },
}
