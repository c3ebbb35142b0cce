/** The run-time side of a plan's reader. */
import * as Schema from "effect/Schema"
import type { PlanContent } from "./plan-reader.ts"

const optional = Schema.optional
const Text = Schema.String
const Texts = optional(Schema.Array(Text))

export const PlanContentSchema: Schema.Codec<PlanContent> = Schema.Struct({
  tasks: Schema.Array(
    Schema.Struct({
      title: Text.check(Schema.isPattern(/\S/, { expected: "a title" })),
      id: optional(Text),
      goal: optional(Text),
      conditions: optional(Schema.Array(Schema.Union([Text, Schema.Struct({ text: Text, done: Schema.Boolean })]))),
      manual: Texts,
      byPerson: optional(Schema.Boolean),
      done: optional(Schema.Boolean),
      dependsOn: Texts,
    }),
  ),
  title: optional(Text),
  text: optional(Text),
  verify: Texts,
  final: Texts,
  background: Texts,
  unread: Texts,
})
