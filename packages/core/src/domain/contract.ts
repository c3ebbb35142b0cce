/** What a person asks for. Only `resume` changes it. */
import * as Schema from "effect/Schema"
import { CONTRACT_OPTIONS, DRIVER_OPTIONS, storedFields } from "./options.ts"
import { absentAs } from "./stored.ts"
import { oneLine } from "./text.ts"
import { Language } from "./values.ts"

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
  /** The person gave it with `--title`, so the agent's does not replace it. */
  titleIsOwn: Schema.optionalKey(Schema.Boolean),
  lang: Language,
  verify: Schema.Array(NamedCommand),
  /** The verify command was found, not given, so its old failures are tolerated. */
  detected: Schema.Boolean,
  /** No test command was given or found, so one is looked for again at each claim. */
  awaitsTests: absentAs(Schema.Boolean, false),
  ...storedFields(CONTRACT_OPTIONS),
  /** In a monorepo, the folder of the package that the loop is about. */
  package: absentAs(Schema.NullOr(Schema.String), null),
  /** The person's own file whose ticks count, and which task of it this loop is. */
  goalFile: absentAs(Schema.NullOr(Schema.Struct({ path: Schema.String, task: Schema.NullOr(Schema.String) })), null),
  /** The ID of the plan that this loop is a task of. */
  plan: absentAs(Schema.NullOr(Schema.String), null),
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
export const Driver = Schema.Struct({ agent: Schema.String, ...storedFields(DRIVER_OPTIONS) })
export type Driver = typeof Driver.Type

export const DEFAULT_DRIVER: Omit<Driver, "agent"> = Schema.decodeSync(Schema.Struct(storedFields(DRIVER_OPTIONS)))({})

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
