/** What a person can do with a loop or a plan as it stands. */
import type { Loop } from "../domain/loop.ts"
import type { Plan } from "../plan/state/plan.ts"
import type { Choice } from "../plugin/live.ts"
import type { PlanView } from "../plugin/plan-view.ts"
import type { LoopView } from "../plugin/view.ts"

const choice = (name: Choice["name"], rest: Partial<Choice> = {}): Choice => ({
  name,
  flags: [],
  needsNote: false,
  shown: "",
  ...rest,
})

const STEER = choice("steer", { needsNote: true })
const WHILE_DRIVEN = [STEER, choice("stop-later"), choice("stop")]

export const isDriven = ({ state }: Pick<LoopView, "state">): boolean => state === "running" || state === "waiting"

/** False once the branch was merged, deleted or discarded. */
export const canGoOn = ({ resumeCommand, branchState }: LoopView): boolean =>
  resumeCommand !== null && (branchState === null || branchState.state === "open")

/** A stop's flags hold a `--note` only as a placeholder for the person's words. */
const withoutNote = (flags: readonly string[]): readonly string[] =>
  flags.includes("--note") ? flags.toSpliced(flags.indexOf("--note"), 2) : flags

export const choicesForLoop = ({ ending, seq }: Pick<Loop, "ending" | "seq">, view: LoopView): Choice[] => {
  if (isDriven(view)) return WHILE_DRIVEN
  if (view.state === "open") return [STEER, choice("stop")]
  if (!canGoOn(view)) return []
  const shown = String(seq)
  if (view.outcome.kind === "outdated") return [choice("resume", { shown })]
  const refuse = choice("refuse", { needsNote: true, shown })
  if (view.approval?.state === "pending") return [choice("approve", { shown: view.approval.digest }), refuse]
  const suggested = ending?.flags ?? []
  const flags = withoutNote(suggested)
  if (ending?.refuseFlags) return [choice("allow", { flags, shown }), refuse]
  if (!suggested.includes("--note")) return [choice("resume", { flags, shown })]
  // An answer never grants anything along with it.
  const answer = choice("answer", { needsNote: true, shown })
  return flags.length > 0 ? [answer, choice("allow", { flags, shown })] : [answer]
}

/** A task's question or approval is answered on the task's own page, where it is shown. */
export const choicesForPlan = ({ ending, seq }: Plan, view: PlanView): Choice[] => {
  if (isDriven(view)) return WHILE_DRIVEN
  if (view.resumeCommand === null) return []
  return [choice("resume", { flags: ending?.reason === "budget" ? ending.flags : [], shown: String(seq) })]
}

/** Whether resuming the plan with a note gives it to this loop, and to no other. */
export const standsAt = ({ kind, resumeCommand, tasks }: PlanView, loopId: string): boolean =>
  kind === "file" && resumeCommand !== null && tasks.find(({ done }) => !done)?.loop?.id === loopId
