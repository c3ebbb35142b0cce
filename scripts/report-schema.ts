/** Writes docs/report.schema.json: `bun scripts/report-schema.ts`. A test fails when that file is out of date. */
import { join } from "node:path"
import * as Schema from "effect/Schema"
import { ReportView } from "../packages/core/src/plugin/view.ts"
import { VERSION } from "../packages/plugins/src/reports/json.ts"

const Report = Schema.Struct({ version: Schema.Literal(VERSION), ...ReportView.fields }).annotate({
  title: "hermes-loop report",
  description: "Later releases may add keys without raising `version`.",
})

export const SCHEMA_FILE = join(import.meta.dir, "../docs/report.schema.json")

export const reportSchema = (): object => {
  const { schema, definitions } = Schema.toJsonSchemaDocument(Report)
  return { $schema: "https://json-schema.org/draft/2020-12/schema", ...schema, $defs: definitions }
}

if (import.meta.main) {
  await Bun.write(SCHEMA_FILE, JSON.stringify(reportSchema(), null, 2))
  await Bun.$`bunx biome format --write ${SCHEMA_FILE}`
}
