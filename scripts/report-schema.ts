/** Writes docs/report.schema.json: `bun scripts/report-schema.ts`. A test fails when that file is out of date. */
import { join } from "node:path"
import * as Schema from "effect/Schema"
import type { ReportView } from "hermes-loop"
import { VERSION } from "../packages/plugins/src/reports/json.ts"

const {
  Struct,
  Literals,
  NullOr,
  optionalKey: optional,
  Array: List,
  String: Text,
  Boolean: Flag,
  Finite,
  Int,
} = Schema

const Time = Text.annotate({ description: "ISO 8601" })
const Texts = List(Text)

const Finding = Struct({
  message: Text,
  file: optional(Text),
  line: optional(Int),
  severity: optional(Literals(["error", "warning", "info"])),
})

const Test = Struct({
  name: Text,
  suite: optional(Text),
  file: optional(Text),
  status: Literals(["pass", "fail", "skip"]),
  message: optional(Text),
})

const Check = Struct({
  name: Text,
  status: Literals(["pass", "fail", "error"]),
  summary: Text,
  metrics: Schema.Record(Text, Finite),
  failing: List(Test),
  tolerated: Flag,
  findings: optional(List(Finding)),
  score: optional(Finite),
  output: optional(Text),
}).annotate({ identifier: "Check", description: "One source's evidence, cut to a bounded size" })

const Iteration = Struct({
  n: Int,
  at: Time,
  seconds: Finite,
  action: Text,
  verdict: NullOr(Literals(["continue", "goal-met", "blocked"])),
  signal: Literals(["pass", "fail", "none"]),
  next: NullOr(Text),
  checks: List(Check),
  refusals: Texts,
  notes: Texts,
  movement: Literals(["progress", "busy", "idle"]),
  commit: NullOr(Text),
  setAside: NullOr(Text),
  tokens: NullOr(Finite),
  costUsd: NullOr(Finite),
}).annotate({ identifier: "Iteration", description: "The agent's claim beside the evidence, counted from 1" })

const ReviewItem = Struct({
  kind: Literals([
    "not-verified",
    "changed-test",
    "changed-config",
    "suppression",
    "hard-coding",
    "flaky",
    "refused-claim",
    "tolerated-failure",
    "contract-change",
    "uncommitted-work",
  ]),
  text: Text,
  file: optional(Text),
  line: optional(Int),
}).annotate({ identifier: "ReviewItem", description: "Something to look at before merging" })

const Tally = Struct({ count: Int, names: Texts }).annotate({
  identifier: "TestTally",
  description: "How many tests there are of one kind, and the first of their names",
})

const FileDiff = Struct({
  path: Text,
  oldPath: NullOr(Text),
  change: Literals(["added", "modified", "deleted", "renamed"]),
  role: Literals(["test", "config", "code"]),
  added: Int,
  removed: Int,
  patch: NullOr(Text),
  omitted: NullOr(Literals(["binary", "lockfile", "huge", "budget"])),
}).annotate({
  identifier: "FileDiff",
  description: "A file that differs from the start. `omitted` explains a null patch",
})

const Report = Struct({
  version: Schema.Literal(VERSION),
  id: Text,
  title: Text,
  goal: Text,
  lang: Literals(["en", "ko"]),
  state: Literals(["open", "running", "waiting", "interrupted", "finished"]),
  finishReason: NullOr(Literals(["goal-met", "blocked", "max-iter", "no-progress", "budget", "user-stop", "error"])),
  finishDetail: NullOr(Text),
  resumeCommand: NullOr(Text),
  proof: NullOr(Literals(["proven", "no-regression", "unverified"])),
  proofDetail: NullOr(Text),
  branch: NullOr(Text),
  baseBranch: NullOr(Text),
  baseCommit: NullOr(Text),
  project: Text,
  worktree: NullOr(Text),
  goalFile: Text,
  logFile: Text,
  startedAt: Time,
  updatedAt: Time,
  waitingUntil: NullOr(Time),
  agent: NullOr(Text),
  maxIter: Int,
  seconds: Finite,
  tokens: NullOr(Finite),
  costUsd: NullOr(Finite),
  conditions: List(
    Struct({ n: Int, text: Text, done: Flag, check: NullOr(Text), author: Literals(["person", "agent"]) }),
  ),
  sources: List(Struct({ name: Text, command: NullOr(Text) })),
  baseline: List(Check),
  checks: List(Check),
  tests: NullOr(Struct({ fixed: Tally, broken: Tally, added: Tally, removed: Tally })),
  iterations: List(Iteration),
  steering: Texts,
  review: List(ReviewItem),
  commits: List(Struct({ hash: Text, subject: Text })),
  diff: List(FileDiff),
}).annotate({ title: "hermes-loop report", description: "Later releases may add keys without raising `version`." })

type Same<A, B> = [A, B] extends [B, A] ? true : false

// `tsc` fails here when the view changes and this schema does not.
true satisfies Same<Omit<typeof Report.Type, "version">, ReportView>

export const SCHEMA_FILE = join(import.meta.dir, "../docs/report.schema.json")

export const reportSchema = (): object => {
  const { schema, definitions } = Schema.toJsonSchemaDocument(Report)
  return { $schema: "https://json-schema.org/draft/2020-12/schema", ...schema, $defs: definitions }
}

if (import.meta.main) {
  await Bun.write(SCHEMA_FILE, JSON.stringify(reportSchema(), null, 2))
  await Bun.$`bunx biome format --write ${SCHEMA_FILE}`
}
