/** Ralph's `prd.json`: a task for each user story, by priority. */
import type { PlannedTask, PlanReader } from "@hermes-loop/core/plugin/plan-reader.ts"
import * as Schema from "effect/Schema"
import { Id, maybe, objectIn, otherFields, paragraphs, Text, withOthers } from "./json.ts"

const Story = withOthers({
  id: maybe(Id),
  title: Schema.String,
  description: Text,
  notes: Text,
  acceptanceCriteria: maybe(Schema.Array(Schema.String)),
  priority: maybe(Schema.Union([Schema.Finite, Schema.FiniteFromString])),
  passes: maybe(Schema.Boolean),
  dependsOn: maybe(Schema.Array(Id)),
  dependencies: maybe(Schema.Array(Id)),
})
type Story = typeof Story.Type

const Stories = withOthers({ project: Text, name: Text, description: Text, userStories: Schema.Array(Story) })

const taskOf = (story: Story): PlannedTask => {
  const { id, title, description, notes } = story
  const criteria = story.acceptanceCriteria ?? []
  return {
    id: id?.toString(),
    title,
    goal: paragraphs(
      `## ${id ? `${id}: ` : ""}${title}`,
      description,
      criteria.map((text) => `- ${text}`).join("\n"),
      notes,
      otherFields(story, Object.keys(Story.schema.fields)),
    ),
    conditions: criteria,
    done: story.passes === true,
    dependsOn: (story.dependsOn ?? story.dependencies)?.map(String),
  }
}

export const ralph: PlanReader = {
  name: "ralph",
  read: (file) => {
    const json = objectIn(file)
    if (!json?.userStories) return undefined
    const { name, project, description, userStories, ...others } = Schema.decodeUnknownSync(Stories)(json)
    const rank = ({ priority }: Story): number => priority ?? Number.MAX_SAFE_INTEGER
    const tasks = userStories.toSorted((a, b) => rank(a) - rank(b)).map(taskOf)
    // `project` names the product, and `description` this piece of work.
    const title = name || project || description || undefined
    // A list beside the stories may be commands, or more work.
    const unread = Object.keys(others).filter((key) => Array.isArray(others[key]) && others[key].length > 0)
    return {
      title,
      text: paragraphs(
        title && `# ${title}`,
        description,
        otherFields(others, ["branchName"]),
        ...tasks.map(({ goal }) => goal),
      ),
      tasks,
      unread,
    }
  },
}
