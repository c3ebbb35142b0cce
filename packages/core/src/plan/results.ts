/** What the operations on plans and pull requests give. Each is what its command prints with `--json`. */
import type { PlanView, TaskView } from "../plugin/plan-view.ts"
import type { FinishReason } from "../plugin/view.ts"

export interface PlanDecision extends PlanView {
  readonly decision: "continue" | `stop:${FinishReason}`
  /** The path of the HTML report, once the plan has stopped. Null if it could not be written. */
  readonly report: string | null
}

/** Called as each task ends. One whose loop could not start has none. */
export type OnTask = (task: TaskView) => void

/** How a plan is split, as `--dry-run` shows it. */
export interface PlanSplit {
  readonly title: string
  readonly verify: readonly string[]
  readonly tasks: readonly Pick<TaskView, "title" | "conditions" | "done">[]
}

export interface Proposal {
  readonly id: string
  readonly refused: null
  readonly branch: string
  readonly base: string
  readonly title: string
  /** The commits' subjects, oldest first. */
  readonly commits: readonly string[]
  /** The path of the pull request's text. */
  readonly body: string
  /** The commands that push the branch and open the pull request. Neither has been run. */
  readonly push: string
  readonly open: string
}

/** Nothing was changed. */
export interface RefusedProposal {
  readonly id: string
  readonly refused: "conflict" | "hook" | "check"
  readonly detail: string
  /** The command that hands it to the agent. */
  readonly handOver: string
}

export interface Discarded {
  readonly id: string
  /** The worktrees and branches that are gone. */
  readonly removed: readonly string[]
  /** The refs that hold the work, each with the command that makes it a branch again. */
  readonly kept: readonly { readonly ref: string; readonly restore: string }[]
}
