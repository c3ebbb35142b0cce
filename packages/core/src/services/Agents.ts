/** The one way to call an agent, in any role: it finds the agent, counts its spending and sits out its usage limits. */

import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { DEFAULT_DRIVER } from "../domain/contract.ts"
import type { LoopError, StorageError } from "../domain/errors.ts"
import type { Ending } from "../domain/events.ts"
import { type Loop, secondsAt } from "../domain/loop.ts"
import { clip, oneLine } from "../domain/text.ts"
import type { Agent, AgentFailure, Usage } from "../plugin/agent.ts"
import { Registry } from "../plugin/Registry.ts"
import { type Called, type Caller, callAgent, type TimeLimits } from "./agents/call.ts"
import { findAgent } from "./agents/find.ts"
import { outputFor } from "./agents/output.ts"
import { ROLES, type RoleName } from "./agents/roles.ts"
import { budgetLeft, countToward, guessSpent, sum } from "./agents/spending.ts"
import { capBefore, gaveUp, latestWait, type Wait, waitAfter, waitUntil } from "./agents/waiting.ts"
import { Redaction } from "./Redaction.ts"
import { type Place, Shell } from "./Shell.ts"
import { Storage } from "./Storage.ts"
import { Toolchain } from "./Toolchain.ts"

/** One try at a request. After a wait there is another, with the loop as it is by then. */
export interface Attempt {
  readonly loop: Loop
  readonly agent: Agent
  /** How long it may take. */
  readonly seconds: number
}

export interface Request<E, R> {
  readonly role: RoleName
  readonly agent: Agent
  readonly model?: string | undefined
  /** What the `command` and `acp` agents run. */
  readonly command?: string | undefined
  /** The folder that the agent works in. */
  readonly place: Place
  readonly prompt: (attempt: Attempt) => Effect.Effect<string, E, R>
}

export interface Answered extends Called {
  /** The try that gave the result. `usage` is that of all tries. */
  readonly attempt: Attempt
}

/** `ending` says why no answer can be had: a fatal failure, too many retries, or a cap that comes before a reset. */
export type Reply = { readonly loop: Loop } & ({ readonly answered: Answered } | { readonly ending: Ending })

interface AgentsService {
  /** The agent of that name, or with no name the first that is installed. */
  readonly find: (name: string | undefined) => Effect.Effect<Agent, LoopError>
  /** Calls the agent within the loop's caps, and again after each usage limit or overload. */
  readonly call: <E, R>(loop: Loop, request: Request<E, R>) => Effect.Effect<Reply, E | StorageError, R>
  /** For a check's `ask`, which is bound by the check's timeout and does not wait. See agents/ask.ts. */
  readonly callerFor: (loop: Loop) => Caller
}

type Needs = Redaction | Registry | Shell | Storage | Toolchain

const timeLimitsOf = (loop: Loop, now: number): TimeLimits => {
  const { iterTimeout, idleTimeout, maxTime } = loop.driver ?? DEFAULT_DRIVER
  const timeLeft = maxTime === null ? iterTimeout : maxTime - secondsAt(loop, now)
  return { seconds: Math.max(0.001, Math.min(iterTimeout, timeLeft)), idleSeconds: idleTimeout }
}

/** By plan: the usage limit that one of its loops met. The others, which run in this process, would only meet it too. */
const planLimits = new Map<string, Wait>()

const make: Effect.Effect<AgentsService, never, Needs> = Effect.gen(function* () {
  const { mask } = yield* Redaction
  const registry = yield* Registry
  const storage = yield* Storage
  const toolchain = yield* Toolchain
  const services = Context.pick(Redaction, Registry, Shell, Storage)(yield* Effect.context<Needs>())

  const callerFor = (loop: Loop): Caller => ({
    lang: loop.contract.lang,
    agents: registry.agents,
    budget: budgetLeft(loop),
    count: (total) => Effect.provideService(countToward(loop, total), Storage, storage),
    guess: (measure) => guessSpent(loop, measure),
    onActivity: (text) =>
      void Effect.runFork(registry.emit(loop, { type: "activity", text: clip(oneLine(mask(text)), 300) })),
  })

  const tryOnce = Effect.fnUntraced(function* <E, R>(loop: Loop, request: Request<E, R>) {
    const limits = timeLimitsOf(loop, yield* Clock.currentTimeMillis)
    const attempt: Attempt = { loop, agent: request.agent, seconds: limits.seconds }
    const prompt = yield* request.prompt(attempt)
    const role = ROLES[request.role](loop, toolchain)
    const called = yield* outputFor(loop).pipe(
      Effect.flatMap((output) => callAgent(callerFor(loop), { ...request, role, prompt, limits, output })),
      Effect.scoped,
      Effect.provideContext(services),
    )
    return { ...called, attempt } satisfies Answered
  })

  const call = Effect.fnUntraced(function* <E, R>(
    known: Loop,
    request: Request<E, R>,
  ): Effect.fn.Return<Reply, E | StorageError, R> {
    const { plan, lang } = known.contract
    const failures: AgentFailure[] = []
    const spent: Usage[] = []
    let loop = yield* storage.refresh(known)
    let ownWait: Wait | undefined

    while (true) {
      const now = yield* Clock.currentTimeMillis
      const wait = latestWait([ownWait, plan ? planLimits.get(plan) : undefined], now)
      if (wait) {
        // A loop that is not stored, as in `check --base`, cannot be left waiting.
        const ending = loop.seq === 0 ? gaveUp({ kind: "limit", message: wait.text }, lang) : capBefore(loop, wait, now)
        if (ending) return { loop, ending }
        loop = yield* Effect.provideContext(waitUntil(loop, wait), services)
        continue
      }

      const answered = yield* tryOnce(loop, request)
      loop = yield* storage.refresh(loop)
      spent.push(answered.usage)
      const { failure } = answered.result
      // After these two the agent may have done some work, which is for the caller to judge.
      if (!failure || failure.kind === "other" || failure.kind === "budget")
        return { loop, answered: { ...answered, usage: sum(spent) } }

      const masked = { ...failure, message: mask(failure.message), remedy: mask(failure.remedy ?? "") }
      ownWait = waitAfter(masked, failures, yield* Clock.currentTimeMillis, lang)
      if (!ownWait) return { loop, ending: gaveUp(masked, lang) }
      failures.push(failure)
      if (plan && failure.kind === "limit") planLimits.set(plan, ownWait)
    }
  })

  return { find: (name) => findAgent(registry.agents, name), call, callerFor }
})

export class Agents extends Context.Service<Agents, AgentsService>()("hermes-loop/Agents") {
  static readonly layer: Layer.Layer<Agents, never, Needs> = Layer.effect(Agents, make)
}
