/** The decision: a pure function of the loop, in which the first rule that holds wins. */

import { messages } from "../words/messages.ts"
import { type Check, holds } from "./check.ts"
import { duration } from "./duration.ts"
import type { Ending, Iteration } from "./events.ts"
import { type Finding, isRefusal, refusalsOf } from "./findings/finding.ts"
import { canBeAllowed, refusedTwice } from "./findings/repeats.ts"
import { textOf, textOfAll } from "./findings/show.ts"
import { branchOf, currentChecks, type Loop, maxIterOf, secondsAt } from "./loop.ts"
import { clipMiddle, oneLine, someOf, unique } from "./text.ts"

const FAILURES_IN_A_ROW = 3

/** Null means go on. The loop already holds the iteration that is being judged. */
export const decide = (loop: Loop, now: number): Ending | null => {
  const say = messages(loop.contract.lang)
  // What came before a `resume` counts toward no streak.
  const recent = loop.iterations.slice(loop.reopenedAfter)
  const last = recent.at(-1)
  if (!last) return capReached(loop, now)

  if (last.leftFor !== null)
    return { reason: "blocked", detail: say.leftBranch(branchOf(loop), last.leftFor), flags: [] }
  if (last.grade && last.approval?.state === "pending")
    return {
      reason: "blocked",
      detail: say.awaitsApproval(last.approval.items.length),
      flags: ["--note", say.hint.instead],
    }
  if (last.grade) return { reason: "goal-met", detail: say.goalMet, flags: [] }
  const question = agentIsBlocked(loop, recent, last) ?? refusedAgain(loop, recent, last)
  if (question) return question
  if (streak(recent, (it) => it.failure !== null && it.movement !== "progress").length >= FAILURES_IN_A_ROW) {
    return { reason: "error", detail: say.agentKeepsFailing(last.failure ?? ""), flags: [] }
  }
  const cap = capReached(loop, now) ?? stalled(loop, recent)
  if (cap?.reason === "budget") return cap
  return deniedAndStuck(loop, recent, cap !== null) ?? cap
}

export const budgetReached = (loop: Loop, now: number): Ending | null => {
  const { maxTime, maxCost, maxTokens } = loop.driver ?? {}
  const caps = [
    ["--max-time", maxTime, secondsAt(loop, now)],
    ["--max-cost", maxCost, loop.costUsd],
    ["--max-tokens", maxTokens, loop.tokens],
  ] as const
  for (const [flag, cap, used] of caps) if (cap && (used ?? 0) >= cap) return overBudget(loop, flag, cap, used ?? 0)
  return null
}

/** Also asked before an agent call, so that nothing is spent past a cap. */
export const capReached = (loop: Loop, now: number): Ending | null => {
  const spent = budgetReached(loop, now)
  if (spent) return spent
  const most = maxIterOf(loop)
  if (loop.iterations.length < most) return null
  const detail = `${messages(loop.contract.lang).maxIter(most)} ${stillMissing(loop)}`.trim()
  return { reason: "max-iter", detail, flags: ["--max-iter", String(loop.iterations.length + 5)] }
}

/** As `30m` where that is exact, and else in seconds. */
const exactDuration = (seconds: number): string =>
  Number.isInteger(seconds) && duration(seconds) === duration(seconds, Math.floor) ? duration(seconds) : `${seconds}s`

/** The ending at a cap. It suggests a new cap of at least twice the old one. */
export const overBudget = (loop: Loop, flag: string, cap: number, used: number): Ending => {
  const isTime = flag === "--max-time"
  const higher = cap + Math.max(cap, used)
  const reached = isTime ? exactDuration(cap) : String(cap)
  const suggested = isTime ? duration(higher) : String(Number(higher.toPrecision(3)))
  return { reason: "budget", detail: messages(loop.contract.lang).budget(flag, reached), flags: [flag, suggested] }
}

/** The checks hold, and the agent has said nothing of the goal since. */
export const awaitsClaim = (loop: Loop): boolean => {
  const last = loop.iterations.at(-1)
  const checks = currentChecks(loop)
  return last?.verdict === null && !last.findings.some(isRefusal) && allPass(checks)
}

const allPass = (checks: readonly Check[]): boolean =>
  checks.length > 0 && checks.every((check) => check.status === "pass" || check.advisory)

/** The latest iterations that all belong, back to the first that does not. */
const streak = (recent: readonly Iteration[], belongs: (iteration: Iteration) => boolean): readonly Iteration[] =>
  recent.slice(recent.findLastIndex((iteration) => !belongs(iteration)) + 1)

/** Stops to ask the person, with the flags that would allow what was refused. */
const askToAllow = (loop: Loop, lead: string, refusals: readonly Finding[]): Ending => {
  const say = messages(loop.contract.lang)
  const distinct = new Map(refusals.map(({ flags = [] }) => [JSON.stringify(flags), flags]))
  const flags = [...distinct.values()].flat()
  const reasons = refusals.map((refusal) => textOf(refusal, loop.contract.lang))
  const detail = [lead, ...reasons, flags.length > 0 ? say.mayItChange : say.howToGoOn]
  const refuseFlags = ["--note", say.hint.instead]
  return {
    reason: "blocked",
    detail: detail.join("\n"),
    ...(flags.length > 0 ? { flags, refuseFlags } : { flags: refuseFlags }),
  }
}

const agentIsBlocked = (loop: Loop, recent: readonly Iteration[], last: Iteration): Ending | null => {
  if (last.verdict !== "blocked") return null
  const say = messages(loop.contract.lang)
  const lead = say.agentBlocked([last.action, last.next].filter(Boolean).join(" — "))
  const changes = [last, recent.at(-2)].map((it) => (it ? refusalsOf(it).filter(canBeAllowed) : []))
  const asked = changes.find((refusals) => refusals.length > 0)
  if (asked) return askToAllow(loop, lead, asked)
  return { reason: "blocked", detail: lead, flags: [...allowFlags(last.denied), "--note", say.hint.answer] }
}

const refusedAgain = (loop: Loop, recent: readonly Iteration[], last: Iteration): Ending | null => {
  if (last.verdict !== "goal-met") return null
  const before = recent.slice(0, -1).findLast((iteration) => iteration.verdict === "goal-met")
  const twice = refusedTwice(refusalsOf(last), before ? refusalsOf(before) : [])
  return twice.length > 0 ? askToAllow(loop, messages(loop.contract.lang).refusedTwice, twice) : null
}

/** An iteration's `denied` holds nothing destructive: see iteration/turn.ts. */
const worthAllowing = (denied: readonly string[]): string[] => unique(denied).slice(0, 5)

const allowFlags = (denied: readonly string[]): string[] =>
  worthAllowing(denied).flatMap((command) => ["--allow", command])

/** Asks for the commands that a stuck agent was denied: once it did nothing else twice, or when the loop stops anyway. */
const deniedAndStuck = (loop: Loop, recent: readonly Iteration[], stopsAnyway: boolean): Ending | null => {
  const onlyDenied = streak(recent, ({ movement, denied }) => movement === "idle" && denied.length > 0)
  if (!stopsAnyway && onlyDenied.length < 2) return null
  const stuck = streak(recent, ({ movement }) => movement !== "progress")
  const commands = worthAllowing(stuck.flatMap(({ denied }) => denied))
  if (commands.length === 0) return null
  const detail = messages(loop.contract.lang).denied(someOf(commands))
  return { reason: "blocked", detail, flags: allowFlags(commands) }
}

const stalled = (loop: Loop, recent: readonly Iteration[]): Ending | null => {
  const say = messages(loop.contract.lang)
  const limit = loop.contract.noProgressLimit
  if (recent.length < limit) return null
  const idle = streak(recent, (iteration) => iteration.movement === "idle").length
  const stuck = streak(recent, (iteration) => iteration.movement !== "progress").length
  if (idle < limit && stuck < 2 * limit) return null
  const said = recent.at(-1)?.verdict === null && recent.at(-1)?.message
  const detail = [
    idle >= limit ? say.idle(idle) : say.busy(stuck),
    stillMissing(loop),
    said && say.lastSaid(oneLine(clipMiddle(said, 400))),
    say.howToGoOn,
  ]
  return { reason: "no-progress", detail: detail.filter(Boolean).join(" "), flags: ["--note", say.hint.next] }
}

const stillMissing = (loop: Loop): string => {
  const say = messages(loop.contract.lang)
  const failing = currentChecks(loop).filter((check) => !holds(check))
  const open = loop.conditions.filter((condition) => !condition.done)
  const last = loop.iterations.at(-1)
  const refusals = last ? refusalsOf(last) : []
  const unclaimed = last && allPass(currentChecks(loop)) && last.verdict !== "goal-met" && refusals.length === 0
  const said = [
    unclaimed && say.passWithoutClaim,
    failing.length > 0 && say.checksFail(someOf(failing.map((check) => `${check.name} (${check.summary})`))),
    open.length > 0 && say.conditionsOpen(someOf(open.map((condition) => condition.text))),
  ]
  return said.filter(Boolean).join(" ") || textOfAll(refusals.slice(0, 1), loop.contract.lang)
}
