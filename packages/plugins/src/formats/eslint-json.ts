import * as Schema from "effect/Schema"
import { type LintFormat, lineNumber, withRule } from "./format.ts"
import { jsonDocuments, jsonHead, maybe } from "./json.ts"

const Message = Schema.Struct({
  message: Schema.String,
  severity: Schema.Literals([0, 1, 2]),
  ruleId: maybe(Schema.String),
  line: maybe(Schema.Finite),
})
const Files = Schema.Array(Schema.Struct({ filePath: Schema.String, messages: Schema.Array(Message) }))
const Report = Schema.Union([Files, Schema.Struct({ results: Files })])

const SEVERITY = ["info", "warning", "error"] as const

/** ESLint's `json` and `json-with-metadata`. */
export const eslintJson: LintFormat = (input) => {
  if (!/"filePath"\s*:/.test(jsonHead(input))) return undefined
  const files = jsonDocuments("ESLint JSON", Report, input).flatMap((it) => ("results" in it ? it.results : it))
  const findings = files.flatMap(({ filePath, messages }) =>
    messages.map(({ message, ruleId, line, severity }) => ({
      message: withRule(message, ruleId),
      file: filePath,
      line: lineNumber(line),
      severity: SEVERITY[severity],
    })),
  )
  return { findings }
}
