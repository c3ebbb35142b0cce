/** What `check` takes and gives. */
// A user's compiler reads this file, and by default refuses to import values from a `.ts` path.
import * as Schema from "effect/Schema"
import { Terms } from "../domain/requests.js"
import { Words } from "../domain/values.js"
import type { Approval } from "../plugin/approval.ts"
import type { Attention } from "../plugin/attention.ts"
import type { CheckView, LoopView } from "../plugin/view.ts"

export const CheckRequest = Schema.Struct({
  /** A loop, whose own contract then applies. Without it, the rest says what to run. */
  id: Schema.optional(Words),
  /** Puts the working folder through the gate, as if a loop had started where it left this ref. */
  base: Schema.optional(Words),
  /** With `base`: the digest of the approval that a person gave. */
  approve: Schema.optional(Words),
  /** With `base`: what the reviewer and the examiner hold the work against. */
  goal: Schema.optional(Words),
  ...Terms.fields,
  package: Schema.optional(Words),
})
export type CheckRequest = typeof CheckRequest.Type

export interface Checked {
  readonly passed: boolean
  readonly checks: readonly CheckView[]
  /** Why the gate refuses, with a sentence for each item that awaits approval. */
  readonly refusals: readonly string[]
  readonly notVerified: readonly string[]
  /** The headline of a branch that passed the gate. Otherwise null. */
  readonly outcome: LoopView["outcome"] | null
  readonly reviewer: LoopView["reviewer"]
  readonly exam: LoopView["exam"]
  readonly proof: LoopView["proof"]
  readonly proofDetail: string | null
  readonly approval: Approval | null
  readonly attention: readonly Attention[]
  readonly upkeep: LoopView["upkeep"]
}
