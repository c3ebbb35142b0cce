/** The loop as people and programs see it: `status --json`, reports and events. All text is already masked. */
import type { Claim } from "./agent.ts"
import type { Lang } from "./exec.ts"
import type { Evidence, TestResult } from "./source.ts"

export type FinishReason = "goal-met" | "blocked" | "max-iter" | "no-progress" | "budget" | "user-stop" | "error"
export type Proof = "proven" | "no-regression" | "unverified"

/** One source's evidence, cut to a bounded size. */
export interface CheckView extends Omit<Evidence, "tests" | "metrics"> {
  readonly name: string
  readonly metrics: Readonly<Record<string, number>>
  /** The first failing tests. */
  readonly failing: readonly TestResult[]
  /** It fails only as it did at the start, and the contract allows that. */
  readonly tolerated: boolean
}

export interface IterationView {
  /** Counted from 1. */
  readonly n: number
  /** ISO 8601, when it ended. */
  readonly at: string
  readonly seconds: number
  readonly action: string
  /** Null when the agent made no claim. */
  readonly verdict: Claim["verdict"] | null
  /** The agent's word on the checks, from `step --signal`. */
  readonly signal: "pass" | "fail" | "none"
  readonly next: string | null
  readonly checks: readonly CheckView[]
  /** Why a `goal-met` claim was refused. */
  readonly refusals: readonly string[]
  /** Anything else worth saying: a timeout, an agent failure, a signal that the evidence contradicts. */
  readonly notes: readonly string[]
  /** `progress` beats the best so far, `busy` is new content without progress, `idle` is content seen before. */
  readonly movement: "progress" | "busy" | "idle"
  /** Null when the iteration changed nothing, and outside git. */
  readonly commit: string | null
  /** The ref that holds this iteration, if `--rollback` set it aside. */
  readonly setAside: string | null
  readonly tokens: number | null
  readonly costUsd: number | null
}

/** Something to look at before merging. */
export interface ReviewItem {
  readonly kind:
    | "not-verified"
    | "changed-test"
    | "changed-config"
    | "suppression"
    | "hard-coding"
    | "flaky"
    | "refused-claim"
    | "tolerated-failure"
    | "contract-change"
    | "uncommitted-work"
  /** A sentence in the loop's language. */
  readonly text: string
  readonly file?: string
  readonly line?: number
}

/** How many tests there are of one kind, and the first of their names. */
export interface TestTally {
  readonly count: number
  readonly names: readonly string[]
}

export interface LoopView {
  readonly id: string
  readonly title: string
  readonly goal: string
  readonly lang: Lang
  readonly state: "open" | "running" | "waiting" | "interrupted" | "finished"
  readonly finishReason: FinishReason | null
  /** Why it stopped. For `blocked` and `no-progress`, what is stuck and what the person must decide. */
  readonly finishDetail: string | null
  /** The command that goes on from this stop. */
  readonly resumeCommand: string | null
  readonly proof: Proof | null
  readonly proofDetail: string | null
  /** Null outside git. */
  readonly branch: string | null
  /** Null on a detached HEAD and outside git. */
  readonly baseBranch: string | null
  /** Null in a repository with no commit, and outside git. */
  readonly baseCommit: string | null
  readonly project: string
  /** Where the loop works, if that is not the project's folder. */
  readonly worktree: string | null
  readonly goalFile: string
  readonly logFile: string
  readonly startedAt: string
  readonly updatedAt: string
  readonly waitingUntil: string | null
  /** Null for a loop that is driven by `step`. */
  readonly agent: string | null
  readonly maxIter: number
  readonly seconds: number
  readonly tokens: number | null
  /** An estimate. */
  readonly costUsd: number | null
  readonly conditions: readonly {
    readonly n: number
    readonly text: string
    readonly done: boolean
    /** The name of the check that ticks it. Null when only the agent vouches for it. */
    readonly check: string | null
    readonly author: "person" | "agent"
  }[]
  readonly sources: readonly { readonly name: string; readonly command: string | null }[]
  readonly baseline: readonly CheckView[]
  /** The evidence on the content as it is now: that of the last iteration that was kept, else the baseline. */
  readonly checks: readonly CheckView[]
  /** The start against now. Null without per-test results. */
  readonly tests: Readonly<Record<"fixed" | "broken" | "added" | "removed", TestTally>> | null
  readonly iterations: readonly IterationView[]
  /** Steering notes that the next iteration has yet to act on. */
  readonly steering: readonly string[]
  readonly review: readonly ReviewItem[]
}

export interface FileDiff {
  readonly path: string
  readonly oldPath: string | null
  readonly change: "added" | "modified" | "deleted" | "renamed"
  readonly role: "test" | "config" | "code"
  readonly added: number
  readonly removed: number
  /** Unified hunks, from the first `@@`. Null when `omitted` says why. */
  readonly patch: string | null
  /** `budget`: the patches before it already fill 2 MiB. */
  readonly omitted: "binary" | "lockfile" | "huge" | "budget" | null
}

/** What a report gets. */
export interface ReportView extends LoopView {
  /** Oldest first. */
  readonly commits: readonly { readonly hash: string; readonly subject: string }[]
  /** Every file that differs from the start, tests and configuration first. */
  readonly diff: readonly FileDiff[]
}
