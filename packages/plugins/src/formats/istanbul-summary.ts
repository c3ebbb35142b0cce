import * as Schema from "effect/Schema"
import type { CoverageFormat } from "./format.ts"
import { jsonDocuments, jsonHead } from "./json.ts"

const Count = Schema.Int.check(Schema.isGreaterThanOrEqualTo(0))
const Lines = Schema.Struct({ total: Count, covered: Count }).check(
  Schema.makeFilter(({ total, covered }) => covered <= total || "more lines are covered than exist"),
)
const Summary = Schema.Record(Schema.String, Schema.Struct({ lines: Lines }))

/** Istanbul's `json-summary`. The files are summed, and `total` is used only when it stands alone. */
export const istanbulSummary: CoverageFormat = (input) => {
  if (!/"lines"\s*:\s*\{/.test(jsonHead(input))) return undefined
  return jsonDocuments("Istanbul summary", Summary, input).flatMap((summary) => {
    const entries = Object.entries(summary).map(([file, { lines }]) => ({ file, counts: lines }))
    return entries.length > 1 ? entries.filter(({ file }) => file !== "total") : entries
  })
}
