/** The decision: a pure function of the loop, in which the first rule that holds wins. */
import { holds } from "./check.ts"
import type { Ending, Iteration } from "./events.ts"
import type { Refusal } from "./gate-result.ts"
import { branchOf, currentChecks, type Loop, maxIterOf, secondsAt } from "./loop.ts"
import { messages } from "./messages.ts"
import { someOf, unique } from "./text.ts"

const FAILURES_IN_A_ROW = 3

/** Null means go on. The loop already holds the iteration that is being judged. */
export const decide = (loop: Loop, now: number): Ending | null => {
  const say = messages(loop.contract.lang)
  const run = loop.iterations.slice(loop.reopenedAfter)
  const last = run.at(-1)
  if (!last) return capReached(loop, now)

  if (last.leftFor !== null)
    return { reason: "blocked", detail: say.leftBranch(branchOf(loop), last.leftFor), flags: [] }
  if (last.grade && last.approval?.state === "pending")
    return { reason: "blocked", detail: say.awaitsApproval(last.approval.items.length), flags: noteFlag(loop) }
  if (last.grade) return { reason: "goal-met", detail: say.goalMet, flags: [] }
  const question = agentIsBlocked(loop, run, last) ?? refusedAgain(loop, run, last)
  if (question) return question
  if (streak(run, (it) => it.failure !== null && it.movement !== "progress").length >= FAILURES_IN_A_ROW) {
    return { reason: "error", detail: say.agentKeepsFailing(last.failure ?? ""), flags: [] }
  }
  const cap = capReached(loop, now) ?? stalled(loop, run)
  return (cap?.reason === "budget" ? null : deniedAndStuck(loop, run, cap !== null)) ?? cap
}

/** Also asked before an agent call, so that nothing is spent past a cap. */
export const capReached = (loop: Loop, now: number): Ending | null => {
  const { maxTime, maxCost, maxTokens } = loop.driver ?? {}
  const caps = [
    ["--max-time", maxTime, secondsAt(loop, now)],
    ["--max-cost", maxCost, loop.costUsd],
    ["--max-tokens", maxTokens, loop.tokens],
  ] as const
  for (const [flag, cap, used] of caps) if (cap && (used ?? 0) >= cap) return overBudget(loop, flag, cap, used ?? 0)
  const most = maxIterOf(loop)
  if (loop.iterations.length < most) return null
  const detail = `${messages(loop.contract.lang).maxIter(most)} ${stillMissing(loop)}`.trim()
  return { reason: "max-iter", detail, flags: ["--max-iter", String(loop.iterations.length + 5)] }
}

export const overBudget = (loop: Loop, flag: string, cap: number, used: number): Ending => ({
  reason: "budget",
  detail: messages(loop.contract.lang).budget(flag, cap),
  flags: [flag, String(Number((cap + Math.max(cap, used)).toPrecision(3)))],
})

const streak = (run: readonly Iteration[], belongs: (iteration: Iteration) => boolean): readonly Iteration[] =>
  run.slice(run.findLastIndex((iteration) => !belongs(iteration)) + 1)

const noteFlag = (loop: Loop): string[] => ["--note", messages(loop.contract.lang).yourAnswer]

const askToAllow = (loop: Loop, lead: string, refusals: readonly Refusal[]): Ending => {
  const say = messages(loop.contract.lang)
  const flags = unique(refusals.map((refusal) => JSON.stringify(refusal.flags ?? []))).flatMap((one): string[] =>
    JSON.parse(one),
  )
  const detail = [lead, ...refusals.map((refusal) => refusal.text), flags.length > 0 ? say.mayItChange : say.howToGoOn]
  return { reason: "blocked", detail: detail.join("\n"), flags: flags.length > 0 ? flags : noteFlag(loop) }
}

const agentIsBlocked = (loop: Loop, run: readonly Iteration[], last: Iteration): Ending | null => {
  if (last.verdict !== "blocked") return null
  const lead = messages(loop.contract.lang).agentBlocked([last.action, last.next].filter(Boolean).join(" — "))
  const changes = [last, run.at(-2)].map((it) => it?.refusals.filter((refusal) => refusal.flags) ?? [])
  const asked = changes.find((refusals) => refusals.length > 0)
  if (asked) return askToAllow(loop, lead, asked)
  return { reason: "blocked", detail: lead, flags: [...allowFlags(last.denied), ...noteFlag(loop)] }
}

const refusedAgain = (loop: Loop, run: readonly Iteration[], last: Iteration): Ending | null => {
  if (last.verdict !== "goal-met") return null
  const before = run.slice(0, -1).findLast((iteration) => iteration.verdict === "goal-met")
  const changes = last.refusals.filter((refusal) => refusal.change !== undefined)
  const repeated = changes.some(({ change }) => before?.refusals.some((refusal) => refusal.change === change))
  return repeated ? askToAllow(loop, messages(loop.contract.lang).refusedTwice, changes) : null
}

/** Pushing is never suggested: the person merges and pushes. */
const allowFlags = (denied: readonly string[]): string[] =>
  unique(denied)
    .filter((command) => !/\bgit\b.*\bpush\b/.test(command))
    .slice(0, 5)
    .flatMap((command) => ["--allow", command])

const deniedAndStuck = (loop: Loop, run: readonly Iteration[], stopping: boolean): Ending | null => {
  const stuck = streak(run, (iteration) => iteration.movement !== "progress")
  const insisting = streak(run, (it) => it.movement === "idle" && allowFlags(it.denied).length > 0).length >= 2
  const flags = allowFlags(stuck.flatMap((iteration) => iteration.denied))
  if (flags.length === 0 || !(stopping || insisting)) return null
  const commands = flags.filter((_, index) => index % 2 === 1)
  return { reason: "blocked", detail: messages(loop.contract.lang).denied(someOf(commands)), flags }
}

const stalled = (loop: Loop, run: readonly Iteration[]): Ending | null => {
  const say = messages(loop.contract.lang)
  const limit = loop.contract.noProgressLimit
  const idle = streak(run, (iteration) => iteration.movement === "idle").length
  const stuck = streak(run, (iteration) => iteration.movement !== "progress").length
  if (idle < limit && stuck < 2 * limit) return null
  const detail = [idle >= limit ? say.idle(idle) : say.busy(stuck), stillMissing(loop), say.howToGoOn]
  return { reason: "no-progress", detail: detail.filter(Boolean).join(" "), flags: noteFlag(loop) }
}

const stillMissing = (loop: Loop): string => {
  const say = messages(loop.contract.lang)
  const failing = currentChecks(loop).filter((check) => !holds(check))
  const open = loop.conditions.filter((condition) => !condition.done)
  const said = [
    failing.length > 0 && say.checksFail(someOf(failing.map((check) => `${check.name} (${check.summary})`))),
    open.length > 0 && say.conditionsOpen(someOf(open.map((condition) => condition.text))),
  ]
  return said.filter(Boolean).join(" ") || (loop.iterations.at(-1)?.refusals[0]?.text ?? "")
}
