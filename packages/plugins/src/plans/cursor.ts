/** A plan of Cursor: its `todos` stand in the front matter, above a design that every agent reads. */
import type { PlanReader } from "@hermes-loop/core/plugin/plan-reader.ts"
import * as Schema from "effect/Schema"
import { fieldsIn, frontMatterIn } from "./front-matter.ts"
import { Id, maybe, paragraphs, Text } from "./json.ts"

const Todo = Schema.Struct({ id: Id, content: Schema.String, status: Text, dependencies: maybe(Schema.Array(Id)) })

const Fields = Schema.Struct({ name: Text, overview: Text, todos: Schema.Array(Todo) })

/** Plans have been saved with `content: Phase 1: Set up`, which is not YAML. */
const quoted = (yaml: string): string =>
  yaml.replace(/(?<=^[ -]*(?:name|overview|content): )[^"'|>\r\n].*/gm, (value) => JSON.stringify(value))

const headingsIn = (body: string): string[] => {
  const headings: string[] = []
  Bun.markdown.render(body, { heading: (text) => void headings.push(text) })
  return headings
}

export const cursor: PlanReader = {
  name: "cursor",
  read: ({ text }) => {
    const { yaml, body } = frontMatterIn(text)
    if (!/^todos:\s+-[\s{]+(id|content):/m.test(yaml)) return undefined
    const { name, overview, todos } = Schema.decodeUnknownSync(Fields)(fieldsIn(yaml) ?? Bun.YAML.parse(quoted(yaml)))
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
