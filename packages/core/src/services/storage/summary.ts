/** What a list needs of a loop. It is stored with every event, so that a list reads no events. */
import * as Schema from "effect/Schema"
import { messageOf } from "../../domain/errors.ts"
import { Ending } from "../../domain/events.ts"
import { type Loop, maxIterOf } from "../../domain/loop.ts"
import { attentionOf, awaitsApproval } from "../../domain/result.ts"
import { absentAs } from "../../domain/stored.ts"
import { oneLine } from "../../domain/text.ts"
import { phaseOf } from "../../domain/view.ts"

export const StoredSummary = Schema.Struct({
  id: Schema.String,
  title: Schema.String,
  /** Null for the main checkout. */
  folder: Schema.NullOr(Schema.String),
  git: Schema.Boolean,
  phase: Schema.Struct({
    finished: Schema.Boolean,
    driven: Schema.Boolean,
    driving: Schema.Boolean,
    waiting: Schema.Boolean,
  }),
  finishReason: Schema.NullOr(Ending.fields.reason),
  proof: Schema.NullOr(Schema.Literals(["proven", "no-regression", "unverified"])),
  attentionCount: absentAs(Schema.Number, 0),
  awaitsApproval: absentAs(Schema.Boolean, false),
  discarded: absentAs(Schema.Boolean, false),
  iterations: Schema.Number,
  maxIter: Schema.Number,
  updatedAt: Schema.String,
  /** A stop that does not wait for the iteration. */
  stopRequested: Schema.Boolean,
})
export type StoredSummary = typeof StoredSummary.Type

export const summarise = (loop: Loop, folder: string | null): StoredSummary => ({
  id: loop.id,
  title: loop.contract.title,
  folder,
  git: loop.origin.git,
  phase: phaseOf(loop),
  finishReason: loop.ending?.reason ?? null,
  proof: (loop.ending?.reason === "goal-met" && loop.iterations.at(-1)?.grade?.proof) || null,
  attentionCount: attentionOf(loop).length,
  awaitsApproval: !loop.discarded && awaitsApproval(loop),
  discarded: loop.discarded,
  iterations: loop.iterations.length,
  maxIter: maxIterOf(loop),
  updatedAt: loop.updatedAt,
  stopRequested: loop.stopRequested && !loop.stopAfterIteration,
})

/** Stands in a list for a loop whose events cannot be read. */
export const unreadable = (id: string, cause: unknown): StoredSummary => ({
  id,
  title: oneLine(messageOf(cause)),
  folder: "",
  git: false,
  phase: { finished: true, driven: false, driving: false, waiting: false },
  finishReason: "error",
  proof: null,
  attentionCount: 0,
  awaitsApproval: false,
  discarded: false,
  iterations: 0,
  maxIter: 0,
  updatedAt: new Date(0).toISOString(),
  stopRequested: false,
})
