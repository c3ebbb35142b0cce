/** Store formats 1 and 2 kept what the gate found as sentences, in several lists. They are read as findings. */
import * as Schema from "effect/Schema"
import { Attention } from "../../plugin/attention.ts"
import { Proof } from "../../plugin/view.ts"
import { absentAs } from "../stored.ts"
import { attention, type Finding, inFiles, note, refusal, type Subject, upkeep } from "./finding.ts"

const Text = Schema.String
const Texts = Schema.Array(Text)

const OlderRefusal = Schema.Struct({
  rule: Schema.optional(Text),
  subjects: Schema.optional(Schema.Array(Schema.Struct({ file: Schema.NullOr(Text), test: Schema.NullOr(Text) }))),
  text: Text,
  order: Schema.optional(Text),
  /** An edit of GOAL.md. In format 1, also a word for the rule and then its subjects. */
  change: Schema.optional(Text),
  flags: Schema.optional(Texts),
})
type OlderRefusal = typeof OlderRefusal.Type

const OlderResult = Schema.Struct({
  grade: Schema.NullOr(Schema.Struct({ proof: Proof, detail: Text })),
  refusals: Schema.Array(OlderRefusal),
  unchecked: Texts,
  attention: absentAs(Schema.Array(Attention), []),
  upkeep: absentAs(Schema.Array(Schema.Struct({ text: Text, file: Schema.NullOr(Text) })), []),
})

const RULES_OF_FORMAT_1: Readonly<Record<string, string>> = {
  protect: "protected-paths",
  filtered: "git-filters",
  config: "pinned-config",
  ignored: "clean-checkout",
  lost: "starting-tests",
  tests: "starting-tests",
}

const placed = (file: string | null, line: number | null = null): Subject[] =>
  file === null ? [] : [{ file, line: line ?? undefined }]

const fromOlderRefusal = ({ text, order, change, flags, rule, subjects = [] }: OlderRefusal): Finding => {
  if (change === undefined) {
    const named = subjects.map(({ file, test }) => ({ file: file ?? undefined, name: test ?? undefined }))
    return refusal("sentence", { text, order }, { rule, flags, subjects: named })
  }
  const [word = "", ...paths] = change.split(" ")
  const older = RULES_OF_FORMAT_1[word]
  const about = older ? { rule: older, subjects: inFiles(paths) } : { rule: "goal-file", subjects: [{ name: change }] }
  return refusal("sentence", { text, order }, { ...about, flags: flags ?? [] })
}

/** Gives a stored iteration today's keys. One that has them is left as it is. */
export const withFindings = (stored: unknown): unknown => {
  if (typeof stored !== "object" || stored === null || "findings" in stored) return stored
  const older = Schema.decodeUnknownSync(OlderResult)(stored)
  const findings = [
    ...older.refusals.map(fromOlderRefusal),
    ...older.attention.map(({ kind, text, file, line }) =>
      attention("sentence", { text, label: kind }, { subjects: placed(file, line) }),
    ),
    ...older.unchecked.map((text) => attention("sentence", { text })),
    ...older.upkeep.map(({ text, file }) => upkeep("sentence", { text }, { subjects: placed(file) })),
  ]
  const grade = older.grade && {
    proof: older.grade.proof,
    reasons: [note("sentence", { text: older.grade.detail })],
    byStartingChecks: older.grade.proof === "proven",
  }
  return { ...stored, findings, grade }
}
