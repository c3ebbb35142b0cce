/** Sitting out an agent's usage limits and overloads. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { capReached, overBudget } from "../../domain/decide.ts"
import type { StorageError } from "../../domain/errors.ts"
import type { Ending } from "../../domain/events.ts"
import { type Loop, secondsAt } from "../../domain/loop.ts"
import { clipMiddle, oneLine } from "../../domain/text.ts"
import type { AgentFailure } from "../../plugin/agent.ts"
import type { Lang } from "../../plugin/exec.ts"
import { Registry } from "../../plugin/Registry.ts"
import { messages } from "../../words/messages.ts"
import { Storage } from "../Storage.ts"

const BACKOFF_SECONDS = [5, 15, 45, 120, 300, 600] as const
const UNKNOWN_RESET_SECONDS = 15 * 60
/** A day of waits for a reset whose time is not known. */
const MOST_LIMIT_WAITS = 96

export interface Wait {
  /** In milliseconds since the epoch. */
  readonly until: number
  /** What the person is told. */
  readonly text: string
}

/** When to try again after `earlier` failures of the same kind, or undefined to give up. */
export const retryAt = ({ kind, resetsAt }: AgentFailure, earlier: number, now: number): number | undefined => {
  const backoff = BACKOFF_SECONDS[earlier]
  if (kind === "overload") return backoff && Math.max(now + backoff * 1000, resetsAt ?? 0)
  if (kind !== "limit" || earlier >= MOST_LIMIT_WAITS) return undefined
  if (resetsAt === undefined) return now + UNKNOWN_RESET_SECONDS * 1000
  return resetsAt > now ? resetsAt + 1000 : now + (backoff ?? UNKNOWN_RESET_SECONDS) * 1000
}

/** A failure's message, short enough to store and show. */
export const briefError = (masked: string): string => clipMiddle(masked.trim(), 1500)

/** Undefined if waiting would not help. */
export const waitAfter = (
  failure: AgentFailure,
  earlier: readonly AgentFailure[],
  now: number,
  lang: Lang,
): Wait | undefined => {
  const until = retryAt(failure, earlier.filter(({ kind }) => kind === failure.kind).length, now)
  if (until === undefined) return undefined
  const say = messages(lang)
  const error = oneLine(briefError(failure.message))
  return { until, text: failure.kind === "limit" ? say.usageLimit(error) : say.overloaded(error) }
}

export const gaveUp = ({ message, remedy = "" }: AgentFailure, lang: Lang): Ending => ({
  reason: "error",
  detail: `${messages(lang).agentFailed(briefError(message))}\n${remedy}`.trim(),
  flags: [],
})

/** The cap that would be reached before the wait is over. */
export const capBefore = (loop: Loop, { until, text }: Wait, now: number): Ending | null => {
  const maxTime = loop.driver?.maxTime
  const secondsByThen = secondsAt(loop, now) + (until - now) / 1000
  const outOfTime = maxTime && secondsByThen >= maxTime ? overBudget(loop, "--max-time", maxTime, secondsByThen) : null
  const cap = capReached(loop, now) ?? outOfTime
  return cap && { ...cap, detail: `${cap.detail} ${text}` }
}

/** Waits by the wall clock, in slices, since timers stand still while a machine sleeps. */
export const waitUntil = Effect.fnUntraced(function* (
  loop: Loop,
  wait: Wait,
): Effect.fn.Return<Loop, StorageError, Storage | Registry> {
  const storage = yield* Storage
  const registry = yield* Registry
  const until = new Date(wait.until).toISOString()
  const waiting = yield* storage.append(loop, [{ type: "waited", until }])
  yield* registry.emit(loop, { type: "waiting", until, text: wait.text })
  for (let now = yield* Clock.currentTimeMillis; now < wait.until; now = yield* Clock.currentTimeMillis)
    yield* Effect.sleep(Math.min(30_000, wait.until - now))
  return yield* storage.append(waiting, [{ type: "waited", until: null }])
})
