/** A plan as people and programs see it: `status --json` and its reports. All text is already masked. */
import type { LoopView } from "./view.js"

type Shared =
  "state" | "outcome" | "finishReason" | "finishDetail" | "resumeCommand" | "proof" | "approval" | "attention"
type Spending = "seconds" | "tokens" | "costUsd"

/** What a plan shows of a task's loop. */
export interface TaskLoopView
  extends Pick<
    LoopView,
    "id" | "branch" | "branchState" | "proofDetail" | "reviewer" | "exam" | "waitingUntil" | Shared | Spending
  > {
  readonly iterationCount: number
  /** How many of its conditions only the agent says are met. */
  readonly vouchedCount: number
  /** What its own report flags. Null where that was not read: it is only for the reports of a plan that has stopped. */
  readonly review: LoopView["review"] | null
  /** What the agent last said that it did. */
  readonly action: string | null
  /** While its approval is pending: the command that says no to it. */
  readonly redirect: string | null
  /** The path of its HTML report, once it has stopped. */
  readonly report: string | null
}

export interface TaskView {
  /** Its place in the plan, from 1. */
  readonly n: number
  readonly title: string
  readonly conditions: readonly string[]
  /** Its loop ended `goal-met`, or a person ticked it in the file. */
  readonly done: boolean
  /** The places of the tasks that it needs. */
  readonly dependsOn: readonly number[]
  /** If it has not started: the places of the stopped tasks that it waits for. */
  readonly heldUpBy: readonly number[]
  /** The steps that are left to a person, such as a check by hand. */
  readonly manual: readonly string[]
  /** All of it is left to a person, so it gets no loop. */
  readonly byPerson: boolean
  /** It asked for work and changed nothing, and only its agent says that nothing was needed. */
  readonly unchangedOnWord: boolean
  /** Null before it starts, and for a task that a person ticked. */
  readonly loop: TaskLoopView | null
}

/** `proof` is the weakest of its tasks'. `approval`, `attention` and the spending are those of all its tasks. */
export interface PlanView
  extends Pick<LoopView, "id" | "title" | "lang" | "project" | "startedAt" | "updatedAt" | Shared | Spending> {
  /** The plan's file or folder, relative to the project if it lies within. */
  readonly source: string
  readonly kind: "file" | "folder"
  /** For a file: the branch of its latest task, which holds those before it. */
  readonly branch: string | null
  /** What has become of that branch. */
  readonly branchState: LoopView["branchState"]
  readonly baseBranch: string | null
  readonly baseCommit: string | null
  readonly discarded: boolean
  /** The headings of its file that hold work or commands, and belong to no task. Then any closing command that no task ran. */
  readonly unread: readonly string[]
  readonly tasks: readonly TaskView[]
}
