/** The stored form of a loop. A change here that older stores do not satisfy needs a migration. */

import * as Schema from "effect/Schema"
import * as SchemaTransformation from "effect/SchemaTransformation"
import { EvidenceSchema, Verdict } from "../plugin/schemas.ts"
import { SandboxView } from "../plugin/view.ts"
import { Check } from "./check.ts"
import { Condition, Contract, Driver } from "./contract.ts"
import { Answer, Paper } from "./exam.ts"
import { withFindings } from "./findings/older-formats.ts"
import { GateResult } from "./gate-result.ts"
import { absentAs, event } from "./stored.ts"

// Destructuring the namespace would keep all of Schema in the bundle, and slow every start.
const NullOr = Schema.NullOr
const Struct = Schema.Struct
const Text = Schema.String
const Texts = Schema.Array(Text)
const Count = Schema.Number

/** Where the loop began. Integrity compares with this, never with HEAD. */
export const Origin = Struct({
  /** False outside git, where content is tracked in a private repository and nothing is committed. */
  git: Schema.Boolean,
  branch: NullOr(Text),
  /** For a later task of a plan, whose `branch` is the task before: the branch that the plan started from. */
  base: Schema.optionalKey(Text),
  commit: NullOr(Text),
  /** The content, with whatever was uncommitted. */
  tree: Text,
  dirty: Schema.Boolean,
})
export type Origin = typeof Origin.Type

/** The baseline in full. It can be large, so it is stored beside the events and read on demand. */
export const Ledger = Schema.Record(Text, EvidenceSchema)
export type Ledger = typeof Ledger.Type

const Tally = Struct({ count: Count, names: Texts })

export const Iteration = Struct({
  n: Count,
  at: Text,
  seconds: Count,
  action: Text,
  verdict: NullOr(Verdict),
  signal: Schema.Literals(["pass", "fail", "none"]),
  next: NullOr(Text),
  /** The reason that the claim gave for changing tests. */
  testChanges: absentAs(NullOr(Text), null),
  /** Why the claim holds the exam's failing tests to be wrong. */
  dispute: Schema.optional(Text),
  /** What the claim offered for the commit and the pull request. */
  title: Schema.optional(Text),
  summary: Schema.optional(Text),
  /** The agent that did it. Null for a `step`. */
  agent: absentAs(NullOr(Text), null),
  /** The last thing that the agent said, masked and bounded. */
  message: absentAs(NullOr(Text), null),
  tree: Text,
  commit: NullOr(Text),
  setAside: NullOr(Text),
  /** Where a headless agent went, if it left the loop's branch. */
  leftFor: NullOr(Text),
  checks: Schema.Array(Check),
  tests: NullOr(Struct({ fixed: Tally, broken: Tally, added: Tally, removed: Tally })),
  /** Conditions that were ticked for the first time. */
  ticked: Texts,
  movement: Schema.Literals(["progress", "busy", "idle"]),
  ...GateResult.fields,
  notes: Texts,
  /** The notes that state a fact and then advise the person. */
  remarks: absentAs(Texts, []),
  failure: NullOr(Text),
  /** Commands that the agent was not allowed to run. */
  denied: Texts,
  /** What else it was not allowed to do, which no `--allow` helps. */
  forbidden: absentAs(Texts, []),
  /** How many steering notes have reached the agent so far. */
  heard: Count,
  tokens: NullOr(Count),
  costUsd: NullOr(Count),
})
export type Iteration = typeof Iteration.Type

const StoredIteration = Schema.Unknown.pipe(
  Schema.decodeTo(
    Iteration,
    SchemaTransformation.transform({
      decode: (stored: unknown) => withFindings(stored) as typeof Iteration.Encoded,
      encode: (iteration): unknown => iteration,
    }),
  ),
)

export const Ending = Struct({
  reason: Schema.Literals(["goal-met", "blocked", "max-iter", "no-progress", "budget", "user-stop", "error"]),
  detail: Text,
  /** The `resume` flags that go on from here. */
  flags: Texts,
  /** Where `flags` say yes to a change: the flags that say no. */
  refuseFlags: Schema.optional(Texts),
})
export type Ending = typeof Ending.Type

export const Event = Schema.Union([
  /** `project` is null for the repository's main checkout, which may then be moved or copied. */
  event("started", { project: NullOr(Text), contract: Contract, conditions: Schema.Array(Condition) }),
  event("measured", {
    worktree: NullOr(Text),
    origin: Origin,
    sources: Schema.Array(Struct({ name: Text, command: NullOr(Text) })),
    baseline: Schema.Array(Check),
    sandbox: Schema.optional(SandboxView),
  }),
  event("amended", { contract: Contract, conditions: Schema.Array(Condition), changes: Texts }),
  event("conditions-changed", { conditions: Schema.Array(Condition) }),
  event("driven", { driver: Driver, mark: Text }),
  event("released", {}),
  /** The driver was found dead. */
  event("crashed", {}),
  event("spent", { tokens: NullOr(Count), costUsd: NullOr(Count), estimated: Schema.optional(Schema.Boolean) }),
  event("waited", { until: NullOr(Text) }),
  event("iterated", { iteration: StoredIteration }),
  /** Work that was committed without an iteration, because the loop was stopped. */
  event("saved", { tree: Text }),
  event("examined", { paper: Paper }),
  event("reviewed", { answer: Answer }),
  event("steered", { text: Text }),
  event("stop-requested", { afterIteration: absentAs(Schema.Boolean, false) }),
  /** A person accepted the pending items that have these digests. */
  event("approved", { digests: Texts }),
  event("finished", { ending: Ending }),
  event("reopened", {}),
  event("discarded", {}),
])
export type Event = typeof Event.Type

/** The events after which a loop's page has to be written again. */
export type StateChange = Extract<
  Event,
  { type: "started" | "driven" | "released" | "approved" | "finished" | "reopened" | "discarded" }
>

export interface StoredEvent {
  readonly seq: number
  readonly at: string
  readonly event: Event
}
