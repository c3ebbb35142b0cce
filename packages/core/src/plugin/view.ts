/**
 * The loop as people and programs see it: `status --json`, reports and events. All text is already masked. The types
 * and docs/report.schema.json both follow from these Schemas.
 */
// A user's compiler reads this file, and by default refuses to import values from a `.ts` path.
import * as Schema from "effect/Schema"
import { Activity } from "./activity.js"
import { Approval } from "./approval.js"
import { Attention } from "./attention.js"
import { BranchState } from "./branch.js"
import { Outcome } from "./outcome.js"
import { Probe } from "./probe.js"
import { FindingSchema, TestResultSchema, Verdict } from "./schemas.js"
import { ExamDetail, ExamView, ReviewerView } from "./second-opinion.js"

const Struct = Schema.Struct
const Literals = Schema.Literals
const NullOr = Schema.NullOr
const List = Schema.Array
const optional = Schema.optional
const Text = Schema.String
const Texts = List(Text)
const Int = Schema.Int
const Finite = Schema.Finite
const Flag = Schema.Boolean
const Time = Text.annotate({ description: "ISO 8601" })

export const FinishReason = Literals(["goal-met", "blocked", "max-iter", "no-progress", "budget", "user-stop", "error"])
export type FinishReason = typeof FinishReason.Type

export const Proof = Literals(["proven", "no-regression", "unverified"])
export type Proof = typeof Proof.Type

export const CheckView = Struct({
  name: Text,
  status: Literals(["pass", "fail", "error"]),
  summary: Text,
  metrics: Schema.Record(Text, Finite),
  /** The first failing tests. */
  failing: List(TestResultSchema),
  /** It fails only as it did at the start, and the contract allows that. */
  tolerated: Flag,
  /** Its failure blocks nothing. */
  advisory: optional(Flag),
  findings: optional(List(FindingSchema)),
  score: optional(Finite),
  output: optional(Text),
}).annotate({ identifier: "Check", description: "One source's evidence, cut to a bounded size" })
export interface CheckView extends Schema.Schema.Type<typeof CheckView> {}

/** The back end that confines experiments, or `none`, and what it cannot stop. */
export const SandboxView = Struct({ kind: Text, exposed: Schema.Array(Text) })
export type SandboxView = typeof SandboxView.Type

export const Stage = Struct({ name: Text, seconds: Finite }).annotate({
  identifier: "Stage",
  description: "One part of judging a claim, and the time that it took",
})
export interface Stage extends Schema.Schema.Type<typeof Stage> {}

const IterationView = Struct({
  n: Int,
  /** When it ended. */
  at: Time,
  seconds: Finite,
  action: Text,
  /** Null when the agent made no claim. */
  verdict: NullOr(Verdict),
  /** The agent's word on the checks, from `step --signal`. */
  signal: Literals(["pass", "fail", "none"]),
  next: NullOr(Text),
  /** The agent that did it. Null for a `step`, and in a loop of an earlier release. */
  agent: NullOr(Text),
  /** The last thing that the agent said, bounded. */
  message: NullOr(Text),
  checks: List(CheckView),
  /** Why a `goal-met` claim was refused, and what the agent was told to do about it. */
  refusals: Texts,
  /** The same for a person: what was found, with no orders. */
  reasons: Texts,
  /** Anything else worth saying: a timeout, an agent failure, a signal that the evidence contradicts. */
  notes: Texts,
  /** `progress` beats the best so far, `busy` is new content without progress, `idle` is content seen before. */
  movement: Literals(["progress", "busy", "idle"]),
  /** Where the time of a claim went. Empty for an iteration that did not come to the gate. */
  stages: List(Stage),
  /** Null when the iteration changed nothing, and outside git. */
  commit: NullOr(Text),
  /** The ref that holds this iteration, if `--rollback` set it aside. */
  setAside: NullOr(Text),
  tokens: NullOr(Finite),
  costUsd: NullOr(Finite),
}).annotate({ identifier: "Iteration", description: "The agent's claim beside the evidence, counted from 1" })
export interface IterationView extends Schema.Schema.Type<typeof IterationView> {}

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
  /** A sentence in the loop's language. */
  text: Text,
  file: optional(Text),
  line: optional(Int),
}).annotate({ identifier: "ReviewItem", description: "Something to look at before merging" })
export interface ReviewItem extends Schema.Schema.Type<typeof ReviewItem> {}

const TestTally = Struct({ count: Int, names: Texts }).annotate({
  identifier: "TestTally",
  description: "How many tests there are of one kind, and the first of their names",
})
export interface TestTally extends Schema.Schema.Type<typeof TestTally> {}

const ConditionView = Struct({
  n: Int,
  text: Text,
  done: Flag,
  /** The name of the check that ticks it. Null when the agent does. */
  check: NullOr(Text),
  author: Literals(["person", "agent"]),
  /** `word` is the agent's alone, and becomes `review` when a reviewer accepted the result. */
  shownBy: Literals(["command", "test", "review", "word"]),
  /** The tests that the agent named for it. */
  tests: Texts,
})

const LoopView = Struct({
  id: Text,
  title: Text,
  goal: Text,
  lang: Literals(["en", "ko"]),
  state: Literals(["open", "running", "waiting", "interrupted", "finished"]),
  outcome: Outcome,
  /** Who or what, other than the agent, held the result against the goal. A green headline needs one. */
  confirmedBy: List(Literals(["review", "exam", "commands", "starting-check"])),
  finishReason: NullOr(FinishReason),
  /** Why it stopped. For `blocked` and `no-progress`, what is stuck and what the person must decide. */
  finishDetail: NullOr(Text),
  /** The command that goes on from this stop. */
  resumeCommand: NullOr(Text),
  /** Where the stop asks a question of yes or no: the command for each answer. */
  answers: NullOr(Struct({ yes: Text, no: Text })),
  proof: NullOr(Proof),
  proofDetail: NullOr(Text),
  /** Changes that only a person can accept. While it is pending, the loop has stopped as `blocked`. */
  approval: NullOr(Approval),
  attention: List(Attention),
  reviewer: ReviewerView,
  exam: NullOr(ExamView),
  examDetail: ExamDetail,
  /** Changes to starting tests that were accepted with nobody asked. */
  upkeep: List(Struct({ text: Text, file: NullOr(Text) })),
  probes: List(Probe),
  /** Null outside git. */
  branch: NullOr(Text),
  /** What has become of the branch since the loop stopped. Null until it has, and outside git. */
  branchState: NullOr(BranchState),
  /** The plan that it is a task of. Those of a `file` build on one another, and are merged as one. */
  plan: NullOr(Struct({ id: Text, kind: Literals(["file", "folder"]) })),
  /** Null on a detached HEAD and outside git. */
  baseBranch: NullOr(Text),
  /** Null in a repository with no commit, and outside git. */
  baseCommit: NullOr(Text),
  project: Text,
  /** Where the loop works, if that is not the project's folder. Null once that is removed. */
  worktree: NullOr(Text),
  goalFile: Text,
  logFile: Text,
  /** As it was at the last claim, or else at the start. Null for a loop that an older release stored. */
  sandbox: NullOr(SandboxView),
  startedAt: Time,
  updatedAt: Time,
  waitingUntil: NullOr(Time),
  /** Null unless a driver or a `step` is at work. */
  activity: NullOr(Activity),
  /** Null for a loop that is driven by `step`. */
  agent: NullOr(Text),
  maxIter: Int,
  /** The iteration that a driver is in. Null unless the loop is running or waiting. */
  currentIteration: NullOr(Int),
  seconds: Finite,
  tokens: NullOr(Finite),
  /** Some of `tokens` were estimated, since the agent did not report them. */
  tokensEstimated: Flag,
  /** An estimate. */
  costUsd: NullOr(Finite),
  conditions: List(ConditionView),
  sources: List(Struct({ name: Text, command: NullOr(Text) })),
  baseline: List(CheckView),
  /** The evidence on the content as it is now: that of the last iteration that was kept, else the baseline. */
  checks: List(CheckView),
  /** The start against now. Null without per-test results. */
  tests: NullOr(Struct({ fixed: TestTally, broken: TestTally, added: TestTally, removed: TestTally })),
  iterations: List(IterationView),
  /** Steering notes that the next iteration has yet to act on. */
  steering: Texts,
  /** All that the person said with `steer` and `--note`, with the iteration that first heard it. */
  notes: List(Struct({ text: Text, iteration: NullOr(Int) })),
  review: List(ReviewItem),
})
export interface LoopView extends Schema.Schema.Type<typeof LoopView> {}

const FileDiff = Struct({
  path: Text,
  oldPath: NullOr(Text),
  change: Literals(["added", "modified", "deleted", "renamed"]),
  role: Literals(["test", "config", "code"]),
  added: Int,
  removed: Int,
  /** Unified hunks, from the first `@@`. */
  patch: NullOr(Text),
  /** `budget`: the patches before it already fill 2 MiB. */
  omitted: NullOr(Literals(["binary", "lockfile", "huge", "budget"])),
}).annotate({
  identifier: "FileDiff",
  description: "A file that differs from the start. `omitted` explains a null patch",
})
export interface FileDiff extends Schema.Schema.Type<typeof FileDiff> {}

/** What a report gets. */
export const ReportView = Struct({
  ...LoopView.fields,
  /** The loop is under way, and a short page that says so is wanted. `commits` and `diff` are left empty. */
  brief: optional(Flag),
  /** Oldest first. */
  commits: List(Struct({ hash: Text, subject: Text })),
  /** Every file that differs from the start, tests and configuration first. */
  diff: List(FileDiff),
  /** The files that each iteration changed. `files` holds the first 500 of `count`, tests first. */
  touched: optional(List(Struct({ iteration: Int, count: Int, files: Texts }))),
})
export interface ReportView extends Schema.Schema.Type<typeof ReportView> {}
