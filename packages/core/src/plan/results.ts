/** What the operations on plans give. Each is what its command prints with `--json`. */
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
  /** The commands that the last task must pass. */
  readonly final: readonly string[]
  /** The headings that only inform the agents. */
  readonly background: readonly string[]
  readonly unread: PlanView["unread"]
  readonly tasks: readonly Pick<TaskView, "title" | "conditions" | "done" | "dependsOn" | "manual" | "byPerson">[]
}

/** A plan that `draft` has written. */
export interface Drafted extends PlanSplit {
  /** Null if `output` was `-`. */
  readonly path: string | null
  readonly text: string
}
