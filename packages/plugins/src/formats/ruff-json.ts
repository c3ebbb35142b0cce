import * as Schema from "effect/Schema"
import { type Format, type LintReport, lineNumber, withRule } from "./format.ts"
import { jsonDocuments, jsonHead, maybe } from "./json.ts"
import { severityOf } from "./severity.ts"

const Entry = Schema.Struct({
  filename: Schema.String,
  message: Schema.String,
  code: maybe(Schema.String),
  severity: maybe(Schema.String),
  location: maybe(Schema.Struct({ row: Schema.Finite })),
})

/** Ruff's `json` and `json-lines`. An empty list, from any linter, is a clean run. */
export const ruffJson: Format<LintReport> = (input) => {
  const head = jsonHead(input)
  if (!/^\[\s*\][ \t]*(?:\n|$)/.test(head) && !(/"filename"\s*:/.test(head) && /"row"\s*:/.test(head))) return undefined
  const entries = jsonDocuments("Ruff JSON", Schema.Union([Schema.Array(Entry), Entry]), input).flat()
  const findings = entries.map(({ filename, message, code, severity, location }) => ({
    message: withRule(message, code),
    file: filename,
    line: lineNumber(location?.row),
    severity: severityOf(severity),
  }))
  return { findings }
}
