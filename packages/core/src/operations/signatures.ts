/** The operations as a script sees them. `R` stands for the services, whose inside is not public. */
import type { Effect } from "effect/Effect"
import type { Stream } from "effect/Stream"
import type { Diagnosis, Examined } from "../doctor/diagnosis.ts"
import type { Changes, ReportOptions, Request, StepClaim, StopOptions } from "../domain/requests.ts"
import type { Drafted } from "../plan/results.ts"
import type { DraftOptions, PlanOptions } from "../plan/state/request.ts"
import type { PlanView } from "../plugin/plan-view.ts"
import type { LoopEvent } from "../plugin/plugin.ts"
import type { LoopView } from "../plugin/view.ts"
import type { Checked, CheckRequest } from "./check-types.ts"
import type {
  Cleaned,
  Decision,
  Discarded,
  Listed,
  Offer,
  OnTask,
  PlanDecision,
  PlanSplit,
  Proposal,
  RefusedProposal,
  Written,
} from "./results.ts"

/** Every expected failure says what is wrong and what to do about it. */
export interface Failure extends Error {
  readonly _tag: "StorageError" | "GitError" | "PluginError" | "ReportError" | "LoopError" | "UsageError"
  readonly remedy: string
}

/** A loop's ID, a part that only one ID has, or undefined where one loop is meant without doubt. */
export type Id = string | undefined

export type LoopRequest = typeof Request.Encoded
export type LoopChanges = typeof Changes.Encoded
export type PlanRequest = typeof PlanOptions.Encoded
export type LoopClaim = typeof StepClaim.Encoded

export interface Operations<R> {
  /** Starts a loop: fixes its contract and takes its baseline. */
  readonly init: (request: LoopRequest) => Effect<LoopView, Failure, R>
  /** Drives a stored loop, or a new one, until it stops. */
  readonly run: (target?: Id | LoopRequest, settings?: LoopChanges) => Effect<Decision, Failure, R>
  /** Ends one interactive iteration. */
  readonly step: (id: Id, claim: LoopClaim) => Effect<Decision, Failure, R>
  /** Goes on with a loop, answers its question or changes its contract. */
  readonly resume: (id?: Id, changes?: LoopChanges) => Effect<Decision, Failure, R>
  /** Accepts the changes that a loop waits on, and ends it. */
  readonly approve: (id?: Id, options?: { readonly digest?: string }) => Effect<Decision, Failure, R>
  /** Runs the checks and uses no iteration. With `base`, puts the working folder through the gate. */
  readonly check: (request?: typeof CheckRequest.Encoded) => Effect<Checked, Failure, R>
  readonly steer: (id: Id, note: string) => Effect<{ readonly id: string; readonly note: string }, Failure, R>
  readonly stop: (id: Id, options?: typeof StopOptions.Encoded) => Effect<Decision, Failure, R>
  readonly status: (id?: Id) => Effect<LoopView, Failure, R>
  /** `status` with no ID: the loops, newest first. */
  readonly list: () => Effect<readonly Listed[], Failure, R>
  /** Follows a loop to its stop, whichever process drives it. */
  readonly wait: (id?: Id) => Effect<Decision, Failure, R>
  /** `wait --json`: what the store keeps of a loop, from its start to its stop. */
  readonly events: (id?: Id) => Stream<LoopEvent, Failure, R>
  /** The lines of the log that the command keeps, of a loop or a plan. */
  readonly logs: (id?: Id, options?: { readonly follow?: boolean }) => Stream<string, Failure, R>
  readonly report: (id?: Id, options?: typeof ReportOptions.Encoded) => Effect<Written, Failure, R>
  /** Runs the open tasks of a file, or the goals in a folder. The same call again goes on from where it stopped. */
  readonly plan: (path: string, options?: PlanRequest, onTask?: OnTask) => Effect<PlanDecision, Failure, R>
  /** Has an agent write a plan, and runs nothing of it. */
  readonly draft: (idea: string, options?: typeof DraftOptions.Encoded) => Effect<Drafted, Failure, R>
  /** What the commands do with a plan's ID. */
  readonly plans: {
    /** `plan --dry-run`. */
    readonly split: (path: string, options?: PlanRequest) => Effect<PlanSplit, Failure, R>
    readonly status: (id?: Id) => Effect<PlanView, Failure, R>
    readonly list: () => Effect<readonly PlanView[], Failure, R>
    readonly wait: (id?: Id, onTask?: OnTask) => Effect<PlanDecision, Failure, R>
    readonly stop: (id: Id, options?: typeof StopOptions.Encoded) => Effect<PlanDecision, Failure, R>
    readonly approve: (id: Id, options?: { readonly digest?: string }) => Effect<PlanDecision, Failure, R>
    readonly report: (id?: Id, options?: typeof ReportOptions.Encoded) => Effect<Written, Failure, R>
  }
  /** Makes a branch that is fit for a pull request, from a loop or a plan. */
  readonly propose: (id: Id, options?: { readonly branch?: string }) => Effect<Proposal | RefusedProposal, Failure, R>
  /** Removes the worktrees and logs of one finished loop or plan, or of all. */
  readonly clean: (id?: Id) => Effect<Cleaned, Failure, R>
  /** Removes the worktree and branch of a loop or a plan. Its work stays under a ref. */
  readonly discard: (id: Id) => Effect<Discarded, Failure, R>
  readonly doctor: (options?: Examined) => Effect<readonly Diagnosis[], Failure, R>
  readonly plugins: () => Effect<readonly Offer[], Failure, R>
}
