import * as Schema from "effect/Schema"
import { type LintFormat, lineNumber, withRule } from "./format.ts"
import { jsonDocuments, jsonHead, maybe } from "./json.ts"
import { severityOf } from "./severity.ts"

const Issue = Schema.Struct({
  FromLinter: Schema.String,
  Text: Schema.String,
  Severity: maybe(Schema.String),
  Pos: maybe(Schema.Struct({ Filename: Schema.String, Line: Schema.Finite })),
})
const Report = Schema.Struct({
  Issues: Schema.NullOr(Schema.Array(Issue)),
  Report: maybe(Schema.Struct({ Error: maybe(Schema.String) })),
})

/** golangci-lint's JSON. An error of the run itself counts as a finding. */
export const golangciJson: LintFormat = (input) => {
  if (!/"Issues"\s*:\s*(?:\[|null)/.test(jsonHead(input))) return undefined
  const findings = jsonDocuments("golangci-lint JSON", Report, input).flatMap(({ Issues, Report: run }) => [
    ...(Issues ?? []).map(({ FromLinter, Text, Severity, Pos }) => ({
      message: withRule(Text, FromLinter),
      file: Pos?.Filename,
      line: lineNumber(Pos?.Line),
      severity: severityOf(Severity),
    })),
    ...(run?.Error ? [{ message: run.Error, severity: "error" as const }] : []),
  ])
  return { findings }
}
