import type { TestResult } from "@hermes-loop/core/plugin/source.ts"
import * as Schema from "effect/Schema"
import { suiteOf, type TestFormat } from "./format.ts"
import { jsonDocuments, jsonHead, maybe } from "./json.ts"

const STATUS = { passed: "pass", failed: "fail", skipped: "skip", pending: "skip", other: "skip" } as const

const Test = Schema.Struct({
  name: Schema.String,
  status: Schema.Literals(["passed", "failed", "skipped", "pending", "other"]),
  suite: maybe(Schema.Union([Schema.String, Schema.Array(Schema.String)])),
  filePath: maybe(Schema.String),
  message: maybe(Schema.String),
  trace: maybe(Schema.String),
})
const Report = Schema.Struct({ results: Schema.Struct({ tests: Schema.Array(Test) }) })

const testOf = ({ name, status, suite, filePath, message, trace }: typeof Test.Type): TestResult => ({
  name,
  suite: suiteOf([suite ?? []].flat()),
  file: filePath ?? undefined,
  status: STATUS[status],
  message: status === "failed" ? [message, trace].filter(Boolean).join("\n") : undefined,
})

/** The Common Test Report Format. Tests are counted, and the summary is not trusted. */
export const ctrf: TestFormat = (input) => {
  // Any script may print JSON with results in it, so it takes the tool's name too.
  const head = jsonHead(input)
  if (!/"results"\s*:\s*\{/.test(head) || !/"tool"\s*:\s*\{/.test(head)) return undefined
  return jsonDocuments("CTRF", Report, input).flatMap(({ results }) => results.tests.map(testOf))
}
