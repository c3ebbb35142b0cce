/** What the operations take. The library decodes its input with these, and the config its keys. */
// A user's compiler reads this file, and by default refuses to import values from a `.ts` path.
import * as Schema from "effect/Schema"
import { CONTRACT_OPTIONS, DRIVER_OPTIONS, inputFields, List } from "./options.js"
import { Count, Language, Words } from "./values.js"

const optional = Schema.optional

/** The part of the contract that a config can hold too. */
export const CHECK_FIELDS = {
  /** `TEXT`, or `TEXT :: COMMAND`. */
  conditions: optional(List),
  /** On `resume` it replaces the commands. Every other list adds. */
  verify: optional(List),
  ...inputFields(CONTRACT_OPTIONS),
  /** `false` is `--no-detect`. */
  detect: optional(Schema.Boolean),
  lang: optional(Language),
}

/** Whatever is left out keeps its default, or on `resume` its value. In a list, an empty text clears what came before. */
export const Terms = Schema.Struct({
  ...CHECK_FIELDS,
  title: optional(Schema.String),
  dropConditions: optional(Schema.Array(Count)),
  /** The files and packages that the command loads as plugins, and the digests of their code. */
  plugins: optional(List),
  pinned: optional(Schema.Record(Schema.String, Schema.NullOr(Schema.String))),
})
export type Terms = typeof Terms.Type

export const DriverSettings = Schema.Struct({ agent: optional(Words), ...inputFields(DRIVER_OPTIONS) })
export type DriverSettings = typeof DriverSettings.Type

/** A new loop. */
export const Request = Schema.Struct({
  goal: optional(Schema.String),
  /** A file to read the goal from, or `-` for standard input. Beside `goal`, it says where that was read. */
  goalFile: optional(Words),
  ...Terms.fields,
  worktree: optional(Schema.Boolean),
  setup: optional(Schema.String),
  /** With `worktree`: the ref, or the loop, to start from. */
  from: optional(Words),
  /** In a monorepo: the folder of the package that the loop is about, from the top. Its test command is detected there. */
  package: optional(Words),
})
export type Request = typeof Request.Type

/** What `resume` may change. */
export const Changes = Schema.Struct({
  ...Terms.fields,
  ...DriverSettings.fields,
  worktree: optional(Schema.Boolean),
  /** For the next iteration, such as the answer to `blocked`. */
  note: optional(Schema.String),
})
export type Changes = typeof Changes.Type

/** What an agent says at the end of an interactive iteration. */
export const StepClaim = Schema.Struct({
  action: Schema.String,
  verdict: Schema.Literals(["continue", "goal-met", "blocked"]),
  next: optional(Schema.String),
  /** Why starting tests had to change. */
  testChanges: optional(Schema.String),
  /** Why the exam's tests that the agent was shown are wrong. */
  dispute: optional(Schema.String),
  /** For the commit and the pull request that `propose` makes. */
  title: optional(Schema.String),
  summary: optional(Schema.String),
  /** The agent's word on the checks. */
  signal: optional(Schema.Literals(["pass", "fail", "none"])),
})

export const ApproveOptions = Schema.Struct({ digest: optional(Words) })

export const StopOptions = Schema.Struct({ afterIteration: optional(Schema.Boolean) })

export const ReportOptions = Schema.Struct({
  /** By default `html`. */
  format: optional(Words),
  /** By default, beside GOAL.md. With `-` nothing is written. */
  output: optional(Words),
})
