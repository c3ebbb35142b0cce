/**
 * Every option of a loop, once. What is stored, what the library and the config accept, and the flags all follow from
 * these two tables.
 */
// A user's compiler reads this file, and by default refuses to import values from a `.ts` path.
import * as Schema from "effect/Schema"
import { absentAs } from "./stored.js"
import { Count, Disposables, Dollars, Duration, Percent, TimeCap, Tokens, Words } from "./values.js"

export interface Option<Input extends Schema.Top = Schema.Top, Stored extends Schema.Top = Schema.Top> {
  /** What a person may give. */
  readonly input: Input
  /** How it is kept, with its default. */
  readonly stored: Stored
  /** The value's name in the help. A switch has none. */
  readonly value: string | undefined
  readonly repeats: boolean
}

/** One string stands for a list of one. */
export const List = Schema.ArrayEnsure(Schema.String)

const one = <Input extends Schema.Top, Stored extends Schema.Top>(
  value: string | undefined,
  input: Input,
  stored: Stored,
): Option<Input, Stored> => ({ input, stored, value, repeats: false })

// Made once for all the options that have them, since every command builds these tables as it starts.
const TextOrNone = absentAs(Schema.NullOr(Schema.String), null)
const NumberOrNone = absentAs(Schema.NullOr(Schema.Number), null)
const ListOrEmpty = absentAs(Schema.Array(Schema.String), [])

const text = <Input extends Schema.Top>(value: string, input: Input) => one(value, input, TextOrNone)
const number = <Input extends Schema.Top>(value: string, input: Input, initial: number) =>
  one(value, input, absentAs(Schema.Number, initial))
const numberOrNone = <Input extends Schema.Top>(value: string, input: Input) => one(value, input, NumberOrNone)
const list = (value: string) => ({ ...one(value, List, ListOrEmpty), repeats: true })
const toggle = one(undefined, Schema.Boolean, absentAs(Schema.Boolean, false))

const Text = Schema.String
const AgentOrOff = Schema.Union([Text, Schema.Literal(false)])
const Permissions = Schema.Literals(["developer", "narrow"])

/** What the gate holds the work to, and how long the loop may go on. */
export const CONTRACT_OPTIONS = {
  lint: text("CMD", Text),
  coverage: numberOrNone("MIN", Percent),
  measure: text("CMD", Text),
  target: text("VALUE", Text),
  holdout: list("CMD"),
  final: list("CMD"),
  prepare: text("CMD", Text),
  disposable: { ...list("TARGET"), input: Disposables },
  /** False is `--no-review`. With none, an agent that can review its own kind's work does. */
  review: one("AGENT", AgentOrOff, absentAs(Schema.NullOr(AgentOrOff), null)),
  reviewModel: text("NAME", Text),
  reviewCmd: text("CMD", Text),
  exam: text("AGENT", Text),
  examModel: text("NAME", Text),
  examCmd: text("CMD", Text),
  testFiles: list("GLOB"),
  codeFiles: list("GLOB"),
  protect: list("GLOB"),
  allowTestChanges: list("GLOB"),
  requireProof: toggle,
  allowFailing: toggle,
  checkTimeout: number("TIME", Duration, 600),
  /** None follows the number of conditions. */
  maxIter: numberOrNone("N", Count),
  noProgressLimit: number("N", Count, 3),
}

/** How a headless loop is driven. */
export const DRIVER_OPTIONS = {
  agentCmd: text("CMD", Words),
  acp: text("CMD", Words),
  model: text("NAME", Words),
  permissions: one("developer|narrow", Permissions, absentAs(Permissions, "developer")),
  allow: list("CMD"),
  writable: list("PATH"),
  fallback: list("AGENT[:MODEL]"),
  merge: list("BRANCH"),
  iterTimeout: number("TIME", Duration, 3600),
  idleTimeout: numberOrNone("TIME", TimeCap),
  maxTime: numberOrNone("TIME", TimeCap),
  maxCost: numberOrNone("USD", Dollars),
  maxTokens: numberOrNone("N", Tokens),
  rollback: toggle,
  setup: text("CMD", Text),
  notify: text("CMD", Text),
}

type Table = Readonly<Record<string, Option>>

const mapped = (table: Table, pick: (option: Option) => Schema.Top): object =>
  Object.fromEntries(Object.entries(table).map(([key, option]) => [key, pick(option)]))

export const storedFields = <T extends Table>(table: T): { readonly [Key in keyof T]: T[Key]["stored"] } =>
  mapped(table, ({ stored }) => stored) as { readonly [Key in keyof T]: T[Key]["stored"] }

type InputFields<T extends Table> = { readonly [Key in keyof T]: Schema.optional<T[Key]["input"]> }

export const inputFields = <T extends Table>(table: T): InputFields<T> =>
  mapped(table, ({ input }) => Schema.optional(input)) as InputFields<T>

/** `maxIter` is `--max-iter`. */
export const flagFor = (key: string): string => `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`
