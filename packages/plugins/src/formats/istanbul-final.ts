import * as Schema from "effect/Schema"
import { type CoverageFormat, markLine } from "./format.ts"
import { jsonDocuments, jsonHead } from "./json.ts"

const File = Schema.Struct({
  statementMap: Schema.Record(Schema.String, Schema.Struct({ start: Schema.Struct({ line: Schema.Int }) })),
  s: Schema.Record(Schema.String, Schema.NullOr(Schema.Finite)),
})

/** Istanbul's `coverage-final.json`. As in its own reports, a statement counts for the line that it starts on. */
export const istanbulFinal: CoverageFormat = (input) => {
  if (!/"statementMap"\s*:/.test(jsonHead(input))) return undefined
  return jsonDocuments("Istanbul JSON", Schema.Record(Schema.String, File), input)
    .flatMap((report) => Object.entries(report))
    .map(([file, { statementMap, s: hits }]) => {
      const lines = new Map<number, boolean>()
      for (const [id, { start }] of Object.entries(statementMap)) markLine(lines, start.line, (hits[id] ?? 0) > 0)
      return { file, lines }
    })
}
