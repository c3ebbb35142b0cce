/** One thing that the gate found. It is data: its words are chosen when it is shown. */
import * as Schema from "effect/Schema"
import type { WORDINGS } from "../../words/findings/index.ts"
import type { Wording } from "../../words/findings/wording.ts"

/** What a finding is about. `name` is that of a test, a check or a condition. */
const Subject = Schema.Struct({
  file: Schema.optional(Schema.String),
  line: Schema.optional(Schema.Int),
  name: Schema.optional(Schema.String),
})
export type Subject = typeof Subject.Type

export const Finding = Schema.Struct({
  kind: Schema.String,
  /**
   * - `refusal` sends the claim back.
   * - `attention` is put before the person, and blocks nothing.
   * - `doubt` is attention that also keeps the result from being `proven`.
   * - `upkeep` is a change to a starting test that was accepted with nobody asked.
   * - `note` is part of the grade's explanation.
   */
  weight: Schema.Literals(["refusal", "attention", "doubt", "upkeep", "note"]),
  /** The first one is where a person is sent to look. Two refusals of one rule that share one are the same refusal. */
  subjects: Schema.Array(Subject),
  data: Schema.Unknown,
  /** The rule that found it, which the gate fills in. */
  rule: Schema.optional(Schema.String),
  /** For a refusal that the person can lift: the `resume` flags that do so. */
  flags: Schema.optional(Schema.Array(Schema.String)),
})
export type Finding = typeof Finding.Type

export type Kind = keyof typeof WORDINGS
export type DataOf<K extends Kind> = (typeof WORDINGS)[K] extends Wording<infer Data> ? Data : never

type Details = Partial<Pick<Finding, "subjects" | "rule" | "flags">>
type MakeFinding = <K extends Kind>(kind: K, data: DataOf<K>, details?: Details) => Finding

const weighing =
  (weight: Finding["weight"]): MakeFinding =>
  (kind, data, details) => ({ kind, weight, subjects: [], data, ...details })

export const refusal: MakeFinding = weighing("refusal")
export const attention: MakeFinding = weighing("attention")
export const doubt: MakeFinding = weighing("doubt")
export const upkeep: MakeFinding = weighing("upkeep")
export const note: MakeFinding = weighing("note")

export const inFiles = (paths: readonly string[]): Subject[] => paths.map((file) => ({ file }))

export const isRefusal = ({ weight }: Finding): boolean => weight === "refusal"

export const needsAttention = ({ weight }: Finding): boolean => weight === "attention" || weight === "doubt"

export const refusalsOf = ({ findings }: { readonly findings: readonly Finding[] }): Finding[] =>
  findings.filter(isRefusal)
