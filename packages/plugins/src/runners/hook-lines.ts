/** The format that the built-in hooks write: a JSON line for each test, then one for the end. */

import type { ReportText } from "@hermes-loop/core/plugin/format.ts"
import type { RunnerResults } from "@hermes-loop/core/plugin/runner.ts"
import * as Schema from "effect/Schema"
import { countOnce } from "../formats/count-once.ts"
import { suiteOf } from "../formats/format.ts"
import { decodeAs, parseJson } from "../formats/json.ts"

const FORMAT = "the hook's results"
const End = Schema.Struct({ end: Schema.Literal(true), early: Schema.Boolean })
const Test = Schema.Struct({
  /** The same for each try of a test. */
  id: Schema.optional(Schema.String),
  name: Schema.String,
  groups: Schema.optional(Schema.Array(Schema.String)),
  file: Schema.optional(Schema.String),
  declaredIn: Schema.optional(Schema.String),
  line: Schema.optional(Schema.Finite),
  status: Schema.Literals(["pass", "fail", "skip"]),
  message: Schema.optional(Schema.String),
})
const Line = Schema.Union([End, Test])

export const hookLines = (report: ReportText): RunnerResults => {
  const lines = Array.from(report.lines(), (text) => decodeAs(FORMAT, Line, parseJson(FORMAT, text)))
  const end = lines.find((line) => "end" in line)
  const tries = lines.filter((line) => "name" in line)
  const tests = countOnce(tries, ({ id }) => id).map(
    ({ name, groups = [], file, declaredIn, line, status, message }) => ({
      name,
      suite: suiteOf(groups),
      file,
      declaredIn,
      line,
      status,
      message: status === "fail" ? message : undefined,
    }),
  )
  return { tests, crashed: !end, stoppedEarly: end?.early }
}
