/** A plan of Cursor: its `todos` stand in the front matter, above a design that every agent reads. */
import type { PlanReader } from "@hermes-loop/core/plugin/plan-reader.ts"
import * as Schema from "effect/Schema"
import { frontMatterIn } from "./front-matter.ts"
import { Id, maybe, paragraphs, Text } from "./json.ts"

const Todo = Schema.Struct({ id: Id, content: Schema.String, status: Text, dependencies: maybe(Schema.Array(Id)) })

const Fields = Schema.Struct({ name: Text, overview: Text, todos: Schema.Array(Todo) })

const hasTodos = Schema.is(Schema.Struct({ todos: Schema.NonEmptyArray(Schema.Struct({ content: Schema.Unknown })) }))

const headingsIn = (body: string): string[] => {
  const headings: string[] = []
  Bun.markdown.render(body, { heading: (text) => void headings.push(text) })
  return headings
}

export const cursor: PlanReader = {
  name: "cursor",
  read: ({ text }) => {
    const { fields, body } = frontMatterIn(text)
    if (!hasTodos(fields)) return undefined
    const { name, overview, todos } = Schema.decodeUnknownSync(Fields)(fields)
    return {
      title: name ?? undefined,
      text: paragraphs(overview, todos.map(({ content }) => `- ${content}`).join("\n"), body.trim()),
      background: headingsIn(body),
      tasks: todos.map(({ id, content, status, dependencies }) => ({
        id: String(id),
        title: content,
        done: status === "completed" || status === "cancelled",
        dependsOn: dependencies?.length ? dependencies.map(String) : undefined,
      })),
    }
  },
}
