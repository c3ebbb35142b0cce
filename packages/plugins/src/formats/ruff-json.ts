import * as Schema from "effect/Schema"
import { type LintFormat, lineNumber, withRule } from "./format.ts"
import { jsonDocuments, jsonHead, maybe } from "./json.ts"
import { severityOf } from "./severity.ts"

const Entry = Schema.Struct({
  filename: Schema.String,
  message: Schema.String,
  code: maybe(Schema.String),
  cell: maybe(Schema.Finite),
  severity: maybe(Schema.String),
  location: maybe(Schema.Struct({ row: Schema.Finite })),
})

/** Ruff's `json` and `json-lines`. An empty list, from any linter, is a clean run. */
export const ruffJson: LintFormat = (input) => {
  const head = jsonHead(input)
  if (!/^\[\s*\][ \t]*(?:\n|$)/.test(head) && !(/"filename"\s*:/.test(head) && /"row"\s*:/.test(head))) return undefined
  const entries = jsonDocuments("Ruff JSON", Schema.Union([Schema.Array(Entry), Entry]), input).flat()
  const findings = entries.map(({ filename, message, code, severity, location, cell }) => ({
    message: withRule(message, code),
    file: filename,
    // In a notebook the row is counted within its cell, and so is no line of the file.
    line: cell ? undefined : lineNumber(location?.row),
    severity: severityOf(severity),
  }))
  return { findings }
}
