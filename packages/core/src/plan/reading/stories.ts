/** Splits a `prd.json`, as Ralph writes it, into tasks. */
import * as Schema from "effect/Schema"
import { oneLine, plain } from "../../domain/text.ts"
import type { Split, Task } from "./task.ts"

const Text = Schema.optional(Schema.NullOr(Schema.String))

const Story = Schema.Struct({
  id: Schema.optional(Schema.Union([Schema.String, Schema.Number])),
  title: Schema.String.check(Schema.isPattern(/\S/, { expected: "a title" })),
  description: Text,
  notes: Text,
  acceptanceCriteria: Schema.optional(Schema.Array(Schema.String)),
  priority: Schema.optional(Schema.NullOr(Schema.Union([Schema.Finite, Schema.FiniteFromString]))),
  passes: Schema.optional(Schema.Boolean),
})
type Story = typeof Story.Type

const Stories = Schema.Struct({ project: Text, name: Text, description: Text, userStories: Schema.Array(Story) })

const paragraphs = (...texts: readonly (string | null | undefined)[]): string =>
  plain(texts.filter(Boolean).join("\n\n"))

const taskOf = ({ id, title, description, notes, acceptanceCriteria = [], passes = false }: Story): Task => {
  const criteria = acceptanceCriteria.map(oneLine).filter(Boolean)
  const heading = `## ${oneLine(id === undefined ? title : `${id}: ${title}`)}`
  return {
    title: oneLine(title),
    goal: paragraphs(heading, description, criteria.map((text) => `- ${text}`).join("\n"), notes),
    conditions: criteria.map((text) => ({ text, done: passes })),
    done: passes,
    file: null,
  }
}

/** Throws where the text is not JSON of that shape. */
export const splitStories = (text: string, name: string): Split => {
  const read = Schema.decodeUnknownSync(Stories)(Bun.JSONC.parse(text.replace(/^\ufeff/, "")))
  const rank = ({ priority }: Story): number => priority ?? Number.MAX_SAFE_INTEGER
  const tasks = read.userStories.toSorted((a, b) => rank(a) - rank(b)).map(taskOf)
  // `project` names the product, and `description` this piece of work.
  const title = oneLine(read.name || read.project || read.description || name)
  return {
    title,
    text: paragraphs(`# ${title}`, read.description, ...tasks.map(({ goal }) => goal)),
    verify: [],
    tasks,
  }
}
