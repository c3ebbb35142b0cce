import type { Phase } from "./activity.ts"
import type { Agent } from "./agent.ts"
import type { Ecosystem } from "./ecosystem.ts"
import type { Examiner } from "./examiner.ts"
import type { Awaitable } from "./exec.ts"
import type { Format } from "./format.ts"
import type { PlanReader } from "./plan-reader.ts"
import type { PlanView } from "./plan-view.ts"
import type { Source } from "./source.ts"
import type { CheckView, IterationView, LoopView, ReportView } from "./view.ts"

export interface Report {
  readonly name: string
  readonly extension: string
  readonly render: (loop: ReportView) => Awaitable<string>
  /** The same format for a plan. */
  readonly renderPlan?: (plan: PlanView) => Awaitable<string>
}

/** Later releases may add types, so ignore those that you do not know. */
export type LoopEvent = { readonly loopId: string; readonly at: string } & (
  | { readonly type: "started"; readonly loop: LoopView }
  | { readonly type: "iteration-started"; readonly n: number; readonly maxIter: number }
  | { readonly type: "activity"; readonly text: string }
  /** The last lines that the agent has printed since the event before. */
  | { readonly type: "output"; readonly text: string }
  /** Iteration `n` has come to another phase, or to another step of the gate. */
  | { readonly type: "stage"; readonly n: number; readonly phase: Phase; readonly text: string }
  | { readonly type: "check-started"; readonly name: string }
  | { readonly type: "check-finished"; readonly check: CheckView }
  | { readonly type: "iteration-finished"; readonly iteration: IterationView }
  | { readonly type: "waiting"; readonly until: string; readonly text: string }
  | { readonly type: "notice"; readonly level: "info" | "warning"; readonly text: string }
  | { readonly type: "finished"; readonly loop: LoopView; readonly report: string | null }
)

export interface Plugin {
  readonly name: string
  readonly sources?: readonly Source[]
  readonly examiners?: readonly Examiner[]
  readonly reports?: readonly Report[]
  readonly agents?: readonly Agent[]
  readonly formats?: readonly Format[]
  readonly ecosystems?: readonly Ecosystem[]
  readonly plans?: readonly PlanReader[]
  /** An observer. If it fails or takes over ten seconds, that is a warning. */
  readonly onEvent?: (event: LoopEvent) => Awaitable<unknown>
}
