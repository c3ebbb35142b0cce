/** The stored form of a plan. What happens within a task is in that task's loop. */
import * as Schema from "effect/Schema"
import { Driver } from "../../domain/contract.ts"
import { Ending } from "../../domain/events.ts"
import { absentAs, event } from "../../domain/stored.ts"
import { Language } from "../../domain/values.ts"
import { Task } from "../reading/task.ts"

const Text = Schema.String
const Texts = Schema.Array(Text)

/** Its `id` stays when the file is edited and its place changes. */
export const PlanTask = Schema.Struct({
  ...Task.fields,
  id: Schema.Int,
  /** The boxes that a person has taken out of it. */
  dropped: Texts,
})
export type PlanTask = typeof PlanTask.Type

export const PlanEvent = Schema.Union([
  /** `project` is null for the main checkout. `source` is relative to the project if it lies within. */
  event("started", { project: Schema.NullOr(Text), source: Text, kind: Schema.Literals(["file", "folder"]) }),
  /** The source as it was at one call of `plan`, and what that call asked for. */
  event("read", {
    title: Text,
    text: Text,
    verify: Texts,
    final: absentAs(Texts, []),
    unread: absentAs(Texts, []),
    tasks: Schema.Array(PlanTask),
    lang: Language,
    settings: Schema.Record(Text, Schema.Unknown),
    driver: Driver,
  }),
  event("driven", {}),
  /** `after` is the loop from whose result it starts. */
  event("task-started", { task: Schema.Int, loop: Text, after: Schema.NullOr(Text) }),
  /** The loop passed its gate, so later tasks may build on it. */
  event("task-passed", { loop: Text }),
  event("stop-requested", { afterIteration: Schema.Boolean }),
  /** `edits` lightened the file while agents were at work. Null where nobody could look, as at a crash. */
  event("released", { seconds: Schema.Number, edits: Schema.NullOr(Texts) }),
  event("finished", { ending: Ending }),
  event("discarded", {}),
])
export type PlanEvent = typeof PlanEvent.Type
