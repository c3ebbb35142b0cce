/** What `plan`, `draft` and `propose` take. */
// A user's compiler reads this file, and by default refuses to import values from a `.ts` path.
import * as Schema from "effect/Schema"
import { DriverSettings, Request } from "../../domain/requests.js"
import { Count, Words } from "../../domain/values.js"

const {
  goal: _goal,
  goalFile: _goalFile,
  dropConditions: _dropConditions,
  setup: _setup,
  ...forEachLoop
} = Request.fields

/** What a plan remembers for its next call, beside its driver. `title` is the plan's, and the rest holds for each task. */
export const PlanSettings = Schema.Struct({
  ...forEachLoop,
  /** For a folder: how many loops run at a time. */
  jobs: Schema.optional(Count),
})
export type PlanSettings = typeof PlanSettings.Type

export const PlanOptions = Schema.Struct({
  ...PlanSettings.fields,
  ...DriverSettings.fields,
  /** For the task that the plan goes on with, such as the answer to `blocked`. */
  note: Schema.optional(Schema.String),
})
export type PlanOptions = typeof PlanOptions.Type

export const DraftOptions = Schema.Struct({
  ...DriverSettings.fields,
  /** By default `plan.md`. It must not exist. With `-` nothing is written. */
  output: Schema.optional(Words),
  lang: Request.fields.lang,
  /** The checks that the plan will run under, which its agent is told. */
  verify: Request.fields.verify,
})

export const ProposeOptions = Schema.Struct({
  /** By default it is made from the title. */
  branch: Schema.optional(Words),
})
