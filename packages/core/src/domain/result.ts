/** What a stopped loop's last gate found, as it stands now. */
import type { Approval } from "../plugin/approval.ts"
import type { Attention } from "../plugin/attention.ts"
import type { LoopView } from "../plugin/view.ts"
import type { Condition } from "./contract.ts"
import type { Iteration } from "./events.ts"
import { approvalIn } from "./findings/item.ts"
import { attentionIn } from "./findings/show.ts"
import type { GateResult } from "./gate-result.ts"
import type { Loop } from "./loop.ts"

/** The iteration that the loop stopped at, if nothing refused it. Reopening a loop takes that back. */
export const passedGate = (loop: Loop): Iteration | undefined => {
  const last = loop.iterations.at(-1)
  return loop.ending && loop.iterations.length > loop.reopenedAfter && last?.grade ? last : undefined
}

export const approvalOf = (loop: Loop): Approval | null => {
  const approval = approvalIn(passedGate(loop)?.approval ?? null, loop.contract.lang)
  if (!approval) return null
  return {
    ...approval,
    state: approval.items.every(({ digest }) => loop.approved.includes(digest)) ? "given" : "pending",
  }
}

export const awaitsApproval = (loop: Loop | undefined): boolean => !!loop && approvalOf(loop)?.state === "pending"

export const attentionOf = (loop: Loop): Attention[] =>
  attentionIn(passedGate(loop)?.findings ?? [], loop.contract.lang)

export const shownBy = (loop: Loop, condition: Condition): LoopView["conditions"][number]["shownBy"] => {
  const last = passedGate(loop)
  if (condition.check) return "command"
  if (last?.shownByTests.includes(condition.text)) return "test"
  return last?.reviewed ? "review" : "word"
}

export const confirmedBy = (loop: Loop, last: GateResult | undefined = passedGate(loop)): LoopView["confirmedBy"] => {
  if (!last) return []
  const personsConditions = loop.conditions.filter(({ author }) => author === "person")
  const hasCommands = personsConditions.length > 0 && personsConditions.every(({ check }) => check)
  const mendedStart =
    last.grade?.byStartingChecks && (loop.contract.measure || loop.baseline.some(({ status }) => status !== "pass"))
  // A test whose dispute was approved has not passed.
  const exam = last.exam ?? []
  const passedExam = exam.some(({ finding }) => finding === null) && exam.every(({ passed }) => passed)
  return [
    ...(last.reviewed ? (["review"] as const) : []),
    ...(passedExam ? (["exam"] as const) : []),
    ...(hasCommands ? (["commands"] as const) : []),
    ...(mendedStart ? (["starting-check"] as const) : []),
  ]
}
