/** Gets one turn of work out of the agent, sitting out usage limits and overloads, which use no iteration. */

import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { parseClaim, reasonIn } from "../domain/claim.ts"
import type { Driver } from "../domain/contract.ts"
import { capReached, overBudget } from "../domain/decide.ts"
import type { Ending } from "../domain/events.ts"
import { addKnown, type Loop, secondsAt } from "../domain/loop.ts"
import { clip, clipMiddle, oneLine } from "../domain/text.ts"
import type { Agent, AgentFailure } from "../plugin/agent.ts"
import { Registry } from "../plugin/Registry.ts"
import type { Program } from "../services/program.ts"
import { type Mask, Redaction } from "../services/Redaction.ts"
import { Storage } from "../services/Storage.ts"
import { messages } from "../words/messages.ts"
import { type Called, callAgent } from "./call-agent.ts"
import type { Turn } from "./outcome.ts"

const BACKOFF_SECONDS = [5, 15, 45, 120, 300, 600] as const
const UNKNOWN_RESET_SECONDS = 15 * 60
/** A day of waits for a reset whose time is not known. */
const MOST_LIMIT_WAITS = 96

/** When to try again, or undefined to give up. */
export const retryAt = ({ kind, resetsAt }: AgentFailure, earlier: number, now: number): number | undefined => {
  const backoff = BACKOFF_SECONDS[earlier]
  if (kind === "overload") return backoff && Math.max(now + backoff * 1000, resetsAt ?? 0)
  if (kind !== "limit" || earlier >= MOST_LIMIT_WAITS) return undefined
  if (resetsAt === undefined) return now + UNKNOWN_RESET_SECONDS * 1000
  return resetsAt > now ? resetsAt + 1000 : now + (backoff ?? UNKNOWN_RESET_SECONDS) * 1000
}

interface Wait {
  readonly time: number
  readonly text: string
}

/** By plan: the usage limit that one of its loops met. The others, which run in this process, would only meet it too. */
const sharedLimits = new Map<string, Wait>()

/** The cap that would be reached before the wait is over. */
const capBefore = (loop: Loop, { maxTime }: Driver, { time, text }: Wait, now: number): Ending | null => {
  const byThen = secondsAt(loop, now) + (time - now) / 1000
  const cap =
    capReached(loop, now) ?? (maxTime && byThen >= maxTime ? overBudget(loop, "--max-time", maxTime, byThen) : null)
  return cap && { ...cap, detail: `${cap.detail} ${text}` }
}

/** By the wall clock, in slices, since timers stand still while a machine sleeps. */
const waitUntil = Effect.fnUntraced(function* (loop: Loop, { time, text }: Wait): Program<Loop> {
  const storage = yield* Storage
  const until = new Date(time).toISOString()
  const waiting = yield* storage.append(loop, [{ type: "waited", until }])
  yield* (yield* Registry).emit(loop, { type: "waiting", until, text })
  for (let now = yield* Clock.currentTimeMillis; now < time; now = yield* Clock.currentTimeMillis)
    yield* Effect.sleep(Math.min(30_000, time - now))
  return yield* storage.append(waiting, [{ type: "waited", until: null }])
})

const MESSAGE_BYTES = 4000

const turnOf = (loop: Loop, { result, ended }: Called, mask: Mask): Omit<Turn, "startedAt"> => {
  const say = messages(loop.contract.lang)
  const { message = "", failure } = result
  // What a call printed before it was ended may hold a block, but the agent had not finished.
  const claim = ended ? undefined : (result.claim ?? parseClaim(message))
  const failed = failure && failure.kind !== "budget" ? clipMiddle(mask(failure.message).trim(), 1500) : null
  const brief = (acts: readonly string[] = []): string[] =>
    acts.slice(0, 40).map((act) => clip(oneLine(mask(act)), 200))
  const [denied, forbidden] = [brief(result.denied), brief(result.forbidden)]
  return {
    claim: claim && {
      verdict: claim.verdict,
      action: mask(claim.action),
      next: mask(claim.next ?? ""),
      testChanges: mask(reasonIn(claim.testChanges)),
    },
    message: clipMiddle(mask(message).trim(), MESSAGE_BYTES) || null,
    failure: claim ? null : failed,
    denied,
    forbidden,
    notes: [
      ...(ended && ended.by !== "overBudget" ? [say[ended.by](Math.round(ended.seconds))] : []),
      ...(failed === null ? [] : [say.agentFailed(failed)]),
      ...(denied.length + forbidden.length > 0 ? [say.wasDenied([...denied, ...forbidden])] : []),
    ],
  }
}

type Taken = { readonly loop: Loop } & ({ readonly turn: Turn } | { readonly ending: Ending })

export const takeTurn = Effect.fnUntraced(function* (known: Loop, driver: Driver, agent: Agent): Program<Taken> {
  const [storage, { mask }] = [yield* Storage, yield* Redaction]
  const say = messages(known.contract.lang)
  const startedAt = yield* Clock.currentTimeMillis
  let spent: Pick<Turn, "tokens" | "costUsd"> = {}
  const failures: AgentFailure["kind"][] = []
  const { plan } = known.contract
  let own: Wait | undefined

  for (let loop = yield* storage.refresh(known); ; ) {
    const before = yield* Clock.currentTimeMillis
    const [wait] = [own, plan ? sharedLimits.get(plan) : undefined]
      .flatMap((one) => (one && one.time > before ? one : []))
      .sort((a, b) => b.time - a.time)
    if (wait) {
      const ending = capBefore(loop, driver, wait, before)
      if (ending) return { loop, ending }
      loop = yield* waitUntil(loop, wait)
      continue
    }

    const heard = loop.notes.length
    const called = yield* callAgent(loop, driver, agent)
    loop = yield* storage.refresh(loop)
    spent = {
      tokens: addKnown(spent.tokens ?? null, called.usage.tokens),
      costUsd: addKnown(spent.costUsd ?? null, called.usage.costUsd),
    }
    const { failure } = called.result
    if (!failure || failure.kind === "other" || failure.kind === "budget")
      return { loop, turn: { ...turnOf(loop, called, mask), ...spent, heard, startedAt } satisfies Turn }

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
    own = { time: until, text: (failure.kind === "limit" ? say.usageLimit : say.overloaded)(oneLine(error)) }
    if (plan && failure.kind === "limit") sharedLimits.set(plan, own)
  }
})
