/** What the operations give. Each is what its command prints with `--json`. */
import type { FinishReason, LoopView } from "../plugin/view.ts"

export interface Decision extends LoopView {
  readonly decision: "continue" | `stop:${FinishReason}`
  /** The path of the HTML report, once the loop has stopped. Null if it could not be written. */
  readonly report: string | null
}

/** A row of `status`. */
export interface Listed
  extends Pick<
    LoopView,
    "id" | "title" | "state" | "finishReason" | "proof" | "branch" | "currentIteration" | "maxIter" | "updatedAt"
  > {
  readonly iterationCount: number
  /** How many attention items its result has. */
  readonly attentionCount: number
  readonly awaitsApproval: boolean
  readonly discarded: boolean
}

export interface Written {
  readonly id: string
  readonly format: string
  /** Null with the output `-`. */
  readonly path: string | null
  readonly text: string
}

/** A loaded plugin, with the names of what it offers. */
export interface Offer
  extends Readonly<
    Record<"sources" | "reports" | "agents" | "formats" | "ecosystems" | "plans" | "examiners", readonly string[]>
  > {
  readonly name: string
  readonly observes: boolean
}

export interface Discarded {
  readonly id: string
  /** The worktrees and branches that are gone. */
  readonly removed: readonly string[]
  /** The refs that hold the work, each with the command that brings it back. */
  readonly kept: readonly { readonly ref: string; readonly restore: string }[]
}

export interface Cleaned {
  readonly removed: readonly string[]
  readonly kept: readonly {
    readonly path: string
    readonly reason: string
    /** What would be lost with it. */
    readonly files?: readonly string[]
  }[]
}

export type * from "../plan/results.ts"
export type * from "../propose/results.ts"
