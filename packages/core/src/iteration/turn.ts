/** Gets one turn of work out of a headless loop's agent, and reads its claim. */

import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { maskClaim, parseClaim } from "../domain/claim.ts"
import type { Driver } from "../domain/contract.ts"
import type { Ending } from "../domain/events.ts"
import { folderOf, type Loop } from "../domain/loop.ts"
import { clip, clipMiddle, oneLine, shellQuote, someOf, unique } from "../domain/text.ts"
import type { Agent } from "../plugin/agent.ts"
import type { ToolchainService } from "../plugin/toolchain.ts"
import { Agents, type Answered } from "../services/Agents.ts"
import { toOpenFor } from "../services/agents/refused-writes.ts"
import { briefError } from "../services/agents/waiting.ts"
import type { Git } from "../services/Git.ts"
import { finishMerging, startMerging } from "../services/merge.ts"
import type { Steps } from "../services/program.ts"
import { type Mask, Redaction } from "../services/Redaction.ts"
import type { Storage } from "../services/Storage.ts"
import { Toolchain } from "../services/Toolchain.ts"
import { Verification } from "../services/Verification.ts"
import { messages } from "../words/messages.ts"
import type { Turn } from "./outcome.ts"
import { promptFor } from "./prompt/prompt.ts"

const MESSAGE_BYTES = 4000
const MOST_REFUSED_ACTS = 40

const briefActs = (acts: readonly string[] | undefined, mask: Mask): string[] =>
  (acts ?? []).slice(0, MOST_REFUSED_ACTS).map((act) => clip(oneLine(mask(act)), 200))

const flagsToWrite = (paths: readonly string[]): string =>
  unique(paths.map((path) => `--writable ${shellQuote(toOpenFor(path))}`)).join(" ")

const turnOf = (
  { result, ended, usage, attempt, jobs, refusedWrites = [] }: Answered,
  startedAt: number,
  mask: Mask,
  toolchain: ToolchainService,
): Turn => {
  const say = messages(attempt.loop.contract.lang)
  const { message = "", failure } = result
  // What a call printed before it was ended may hold a report block, but the agent had not finished.
  const claim = ended ? undefined : (result.claim ?? parseClaim(message))
  const error = failure && failure.kind !== "budget" ? briefError(mask(failure.message)) : null
  // The person is offered an `--allow` for what is denied, and must never paste a destructive one unawares.
  const { destructive = [], harmless } = Object.groupBy(result.denied ?? [], (line) =>
    toolchain.isDestructive(line) ? "destructive" : "harmless",
  )
  const denied = briefActs(harmless, mask)
  const forbidden = briefActs([...destructive, ...(result.forbidden ?? [])], mask)

  const notes: string[] = []
  if (ended && ended.by !== "overBudget") notes.push(say[ended.by](Math.round(ended.seconds)))
  if (error !== null) notes.push(say.agentFailed(error))
  if (denied.length + forbidden.length > 0) notes.push(say.wasDenied([...denied, ...forbidden]))
  if (refusedWrites.length > 0) notes.push(mask(say.refusedWrites(someOf(refusedWrites), flagsToWrite(refusedWrites))))
  if (jobs?.length) notes.push(say.jobsEnded(someOf(briefActs(jobs, mask), 5)))

  return {
    startedAt,
    agent: attempt.agent.name,
    claim: claim && maskClaim(claim, mask),
    message: clipMiddle(mask(message).trim(), MESSAGE_BYTES) || null,
    failure: claim ? null : error,
    denied,
    forbidden,
    notes,
    heard: attempt.loop.notes.length,
    tokens: usage.tokens ?? null,
    costUsd: usage.costUsd ?? null,
  }
}

/** A turn, or the ending of a loop whose agent cannot be had. */
type Taken = { readonly loop: Loop } & ({ readonly turn: Turn } | { readonly ending: Ending })

export const takeTurn = Effect.fnUntraced(function* (
  known: Loop,
  driver: Driver,
  worker: Agent,
): Steps<Taken, Agents | Git | Redaction | Storage | Toolchain | Verification | Scope.Scope> {
  const agents = yield* Agents
  const verification = yield* Verification
  const { mask } = yield* Redaction
  const toolchain = yield* Toolchain
  const startedAt = yield* Clock.currentTimeMillis
  const conflicts = yield* startMerging(folderOf(known), driver.merge)
  const reply = yield* agents.call(known, {
    role: "worker",
    agent: worker,
    model: driver.model ?? undefined,
    command: driver.agentCmd ?? driver.acp ?? undefined,
    place: verification.home(known),
    prompt: ({ loop, agent, seconds }) =>
      promptFor(loop, { driver, seconds, conflicts, structuredClaim: agent.structuredClaim === true }),
  })
  if ("ending" in reply) return reply
  yield* finishMerging(folderOf(known), conflicts)
  return { loop: reply.loop, turn: turnOf(reply.answered, startedAt, mask, toolchain) }
}, Effect.scoped)
