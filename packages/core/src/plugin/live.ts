/** What the live page is given. All text is already masked. */
import type { PlanView } from "./plan-view.js"
import type { LoopEvent } from "./plugin.js"
import type { LoopView, ReportView } from "./view.js"

/** Something that the person can do now. */
export interface Choice {
  readonly name: "approve" | "allow" | "refuse" | "answer" | "resume" | "steer" | "stop" | "stop-later"
  /** What `resume` is given, beside the note. */
  readonly flags: readonly string[]
  readonly needsNote: boolean
  /** Stands for what the person is shown: an approval's digest, or the stop. Empty where any moment will do. */
  readonly shown: string
}

export interface LiveLoop {
  readonly kind: "loop"
  readonly loop: LoopView
  /** The same object for as long as nothing in it changes. While the loop runs, its diff has the edits since the checkpoint too. */
  readonly report: ReportView
  /** The latest, oldest first. */
  readonly acts: readonly LoopEvent[]
  readonly caps: { readonly seconds: number | null; readonly costUsd: number | null; readonly tokens: number | null }
  /** While it is driven: the moment from which its time counts up, as if it had never paused. */
  readonly countsFrom: string | null
  readonly choices: readonly Choice[]
  readonly planId: string | null
}

export interface LivePlan {
  readonly kind: "plan"
  /** Once it has stopped, with what its tasks flagged. */
  readonly plan: PlanView
  /** The loops of the tasks that are under way. */
  readonly working: readonly LoopView[]
  readonly choices: readonly Choice[]
}

export interface LiveProject {
  readonly kind: "project"
  readonly folder: string
  /** These go on only once the person has done something. */
  readonly waiting: readonly LoopView[]
  readonly working: readonly LoopView[]
  readonly recent: readonly LoopView[]
  readonly plans: readonly PlanView[]
  readonly hasOlder: boolean
}

export type Live = LiveLoop | LivePlan | LiveProject
