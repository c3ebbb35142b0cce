/** What a person asks for. Only `resume` changes it. */
import * as Schema from "effect/Schema"
import { absentAs } from "./stored.ts"
import { oneLine } from "./text.ts"

export const LIMITS = {
  goalBytes: 256 * 1024,
  conditions: 200,
  goalFileBytes: 8 * 1024 * 1024,
  noteBytes: 4096,
} as const

const Strings = Schema.Array(Schema.String)

export const NamedCommand = Schema.Struct({ name: Schema.String, command: Schema.String })
export type NamedCommand = typeof NamedCommand.Type

export const Contract = Schema.Struct({
  goal: Schema.String,
  title: Schema.String,
  lang: Schema.Literals(["en", "ko"]),
  verify: Schema.Array(NamedCommand),
  /** The verify command was found, not given, so its old failures are tolerated. */
  detected: Schema.Boolean,
  lint: Schema.NullOr(Schema.String),
  coverage: Schema.NullOr(Schema.Number),
  holdout: Strings,
  /** Checks that run at the gate only, and whose failures the agent sees. */
  final: absentAs(Strings, []),
  review: absentAs(Schema.NullOr(Schema.String), null),
  reviewModel: absentAs(Schema.NullOr(Schema.String), null),
  reviewCmd: absentAs(Schema.NullOr(Schema.String), null),
  /** Globs. The person's word on what judges the code and what is code. */
  testFiles: absentAs(Strings, []),
  codeFiles: absentAs(Strings, []),
  /** In a monorepo, the folder of the package that the loop is about. */
  package: absentAs(Schema.NullOr(Schema.String), null),
  protect: Strings,
  allowTestChanges: Strings,
  requireProof: Schema.Boolean,
  allowFailing: Schema.Boolean,
  checkTimeout: Schema.Number,
  /** Null follows the number of conditions. */
  maxIter: Schema.NullOr(Schema.Number),
  noProgressLimit: Schema.Number,
  plugins: Strings,
  /** The digest of the config and of each local plugin file, by path. Null for a file that must stay absent. */
  pinned: Schema.Record(Schema.String, Schema.NullOr(Schema.String)),
})
export type Contract = typeof Contract.Type

export const Condition = Schema.Struct({
  text: Schema.String,
  check: Schema.NullOr(NamedCommand),
  author: Schema.Literals(["person", "agent"]),
  done: Schema.Boolean,
  /** The tests that the agent named beneath its box. */
  tests: Schema.optional(Strings),
})
export type Condition = typeof Condition.Type

/** How a headless loop is driven. It is remembered for `resume`. */
export const Driver = Schema.Struct({
  agent: Schema.String,
  agentCmd: Schema.NullOr(Schema.String),
  acp: absentAs(Schema.NullOr(Schema.String), null),
  model: Schema.NullOr(Schema.String),
  permissions: absentAs(Schema.Literals(["developer", "narrow"]), "developer"),
  idleTimeout: absentAs(Schema.NullOr(Schema.Number), null),
  allow: Strings,
  iterTimeout: Schema.Number,
  maxTime: Schema.NullOr(Schema.Number),
  maxCost: Schema.NullOr(Schema.Number),
  maxTokens: Schema.NullOr(Schema.Number),
  rollback: Schema.Boolean,
  setup: Schema.NullOr(Schema.String),
  notify: Schema.NullOr(Schema.String),
})
export type Driver = typeof Driver.Type

export const DEFAULT_DRIVER: Omit<Driver, "agent"> = {
  agentCmd: null,
  acp: null,
  model: null,
  permissions: "developer",
  idleTimeout: null,
  allow: [],
  iterTimeout: 3600,
  maxTime: null,
  maxCost: null,
  maxTokens: null,
  rollback: false,
  setup: null,
  notify: null,
}

/** Equal for two spellings that differ only as editors and models retype a line. */
export const conditionKey = (text: string): string =>
  oneLine(text)
    .normalize()
    .toLowerCase()
    .replace(/[*_`~\\\u200b-\u200d\ufeff]/g, "")
    .replace(/[‘’“”"]/g, "'")
    .replace(/[.。\s]+$/, "")
    .trim()

/** `TEXT :: COMMAND`. The spaces keep `std::vec` and `test_a.py::test_b` whole. */
export const splitCondition = (line: string): { readonly text: string; readonly command: string | null } => {
  const at = line.search(/\s::(\s|$)/)
  return at < 0 ? { text: line, command: null } : { text: line.slice(0, at), command: line.slice(at + 3).trim() }
}

export const automaticMaxIter = (conditions: readonly Condition[]): number => {
  const given = conditions.filter((condition) => condition.author === "person").length
  return Math.max(5, 3 * given, Math.min(30, 3 * conditions.length))
}
