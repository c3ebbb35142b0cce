/** Works out the headline, once for the terminal and every report. What nobody checked is never green. */
import type { Outcome } from "../plugin/outcome.ts"
import type { LoopView } from "../plugin/view.ts"

type Kind = Outcome["kind"]

export type Standing = Pick<
  LoopView,
  "state" | "finishReason" | "approval" | "attention" | "proof" | "confirmedBy" | "branchState"
>

const TONES: Readonly<Record<Kind, Outcome["tone"]>> = {
  "goal-met": "good",
  approval: "warn",
  outdated: "warn",
  discarded: "calm",
  drifted: "warn",
  attention: "warn",
  unverified: "warn",
  unreviewed: "calm",
  blocked: "warn",
  "max-iter": "bad",
  "no-progress": "bad",
  budget: "bad",
  "user-stop": "calm",
  error: "bad",
  open: "calm",
  running: "calm",
  waiting: "calm",
  interrupted: "warn",
}

/** What can be said of work that passed the gate, the least reassuring first. */
const PASSED: readonly Kind[] = ["discarded", "drifted", "attention", "unverified", "unreviewed", "goal-met"]

export const outcome = (kind: Kind): Outcome => ({ kind, tone: TONES[kind] })

export const hasDrifted = (branch: LoopView["branchState"]): boolean =>
  branch !== null && (branch.unjudged.length > 0 || branch.state === "rewritten" || branch.state === "gone")

/** Of content that passed the gate, in a loop or in `check --base`. */
export const passedAs = (result: Pick<Standing, "attention" | "proof" | "confirmedBy">): Kind => {
  if (result.attention.length > 0) return "attention"
  if (result.proof === "unverified") return "unverified"
  return result.confirmedBy.length > 0 ? "goal-met" : "unreviewed"
}

/** An approval is for what was judged, on the loop's own branch. */
const canBeApproved = (branch: LoopView["branchState"]): boolean => !hasDrifted(branch) && branch?.state !== "renamed"

const kindOf = (loop: Standing): Kind => {
  if (loop.finishReason === null) return loop.state === "finished" ? "error" : loop.state
  if (loop.branchState?.state === "discarded") return "discarded"
  if (loop.approval?.state === "pending") return canBeApproved(loop.branchState) ? "approval" : "outdated"
  if (loop.finishReason !== "goal-met") return loop.finishReason
  return hasDrifted(loop.branchState) ? "drifted" : passedAs(loop)
}

export const outcomeOf = (loop: Standing): Outcome => outcome(kindOf(loop))

/** A plan that met its goal is as good as its weakest task. With no task to go by, nothing was verified. */
export const weakestOf = (outcomes: readonly Outcome[]): Outcome =>
  outcome(PASSED.find((kind) => outcomes.some((one) => one.kind === kind)) ?? "unverified")
