/** Gets one turn of work out of the agent, sitting out usage limits and overloads, which use no iteration. */

import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { parseClaim } from "../domain/claim.ts"
import type { Driver } from "../domain/contract.ts"
import { capReached, overBudget } from "../domain/decide.ts"
import type { Ending } from "../domain/events.ts"
import { addKnown, type Loop, secondsAt } from "../domain/loop.ts"
import { messages } from "../domain/messages.ts"
import { clip, clipMiddle, oneLine } from "../domain/text.ts"
import type { Agent, AgentFailure, AgentResult } from "../plugin/agent.ts"
import { Registry } from "../plugin/Registry.ts"
import type { Program } from "../services/program.ts"
import { type Mask, Redaction } from "../services/Redaction.ts"
import { Storage } from "../services/Storage.ts"
import { callAgent } from "./call-agent.ts"
import type { Turn } from "./outcome.ts"

const BACKOFF_SECONDS = [5, 15, 45, 120, 300, 600] as const
const UNKNOWN_RESET_SECONDS = 15 * 60
/** A day of waits for a reset whose time is not known. */
const MOST_LIMIT_WAITS = 96

/** When to try again, or undefined to give up. */
export const retryAt = ({ kind, resetsAt }: AgentFailure, earlier: number, now: number): number | undefined => {
  const backoff = BACKOFF_SECONDS[earlier]
  if (kind === "overload") return backoff && now + backoff * 1000
  if (kind !== "limit" || earlier >= MOST_LIMIT_WAITS) return undefined
  if (resetsAt === undefined) return now + UNKNOWN_RESET_SECONDS * 1000
  return resetsAt > now ? resetsAt + 1000 : now + (backoff ?? UNKNOWN_RESET_SECONDS) * 1000
}

/** By the wall clock, in slices, since timers stand still while a machine sleeps. */
const waitUntil = Effect.fnUntraced(function* (loop: Loop, time: number, text: string): Program<Loop> {
  const storage = yield* Storage
  const until = new Date(time).toISOString()
  const waiting = yield* storage.append(loop, [{ type: "waited", until }])
  yield* (yield* Registry).emit(loop, { type: "waiting", until, text })
  for (let now = yield* Clock.currentTimeMillis; now < time; now = yield* Clock.currentTimeMillis)
    yield* Effect.sleep(Math.min(30_000, time - now))
  return yield* storage.append(waiting, [{ type: "waited", until: null }])
})

const turnOf = (
  loop: Loop,
  { claim: given, message, failure, denied }: AgentResult,
  mask: Mask,
): Pick<Turn, "claim" | "failure" | "denied" | "notes"> => {
  const claim = given ?? parseClaim(message ?? "")
  const failed = failure && failure.kind !== "budget" ? clipMiddle(mask(failure.message).trim(), 1500) : null
  return {
    claim: claim && {
      verdict: claim.verdict,
      action: mask(claim.action),
      next: mask(claim.next ?? ""),
      testChanges: mask(claim.testChanges ?? ""),
    },
    failure: claim ? null : failed,
    denied: (denied ?? []).slice(0, 10).map((command) => clip(oneLine(mask(command)), 200)),
    notes: failed === null ? [] : [messages(loop.contract.lang).agentFailed(failed)],
  }
}

type Taken = { readonly loop: Loop } & ({ readonly turn: Turn } | { readonly ending: Ending })

export const takeTurn = Effect.fnUntraced(function* (known: Loop, driver: Driver, agent: Agent): Program<Taken> {
  const [storage, { mask }] = [yield* Storage, yield* Redaction]
  const say = messages(known.contract.lang)
  const startedAt = Date.now()
  let spent: Pick<Turn, "tokens" | "costUsd"> = {}
  const failures: AgentFailure["kind"][] = []

  for (let loop = yield* storage.refresh(known); ; ) {
    const heard = loop.notes.length
    const { result, usage, seconds } = yield* callAgent(loop, driver, agent)
    loop = yield* storage.refresh(loop)
    spent = {
      tokens: addKnown(spent.tokens ?? null, usage.tokens),
      costUsd: addKnown(spent.costUsd ?? null, usage.costUsd),
    }
    const failure = result === "timeout" ? undefined : result.failure
    if (!failure || failure.kind === "other" || failure.kind === "budget") {
      const told =
        result === "timeout"
          ? { claim: undefined, notes: [say.timedOut(Math.round(seconds))] }
          : turnOf(loop, result, mask)
      return { loop, turn: { ...told, ...spent, heard, startedAt } satisfies Turn }
    }

    const now = yield* Clock.currentTimeMillis
    const error = clipMiddle(mask(failure.message).trim(), 1500)
    const until = retryAt(failure, failures.filter((kind) => kind === failure.kind).length, now)
    failures.push(failure.kind)
    if (until === undefined) {
      return {
        loop,
        ending: {
          reason: "error",
          detail: `${say.agentFailed(error)}\n${mask(failure.remedy ?? "")}`.trim(),
          flags: [],
        } satisfies Ending,
      }
    }
    const text = (failure.kind === "limit" ? say.usageLimit : say.overloaded)(oneLine(error))
    const byThen = secondsAt(loop, Date.now()) + (until - now) / 1000
    const cap =
      capReached(loop, Date.now()) ??
      (driver.maxTime && byThen >= driver.maxTime ? overBudget(loop, "--max-time", driver.maxTime, byThen) : null)
    if (cap) return { loop, ending: { ...cap, detail: `${cap.detail} ${text}` } satisfies Ending }
    loop = yield* waitUntil(loop, until, text)
  }
})
