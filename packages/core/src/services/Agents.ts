/** The one way to call an agent, in any role: it finds the agent, counts its spending and sits out its usage limits. */

import { join } from "node:path"
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { DEFAULT_DRIVER } from "../domain/contract.ts"
import { budgetReached } from "../domain/decide.ts"
import type { LoopError, StorageError } from "../domain/errors.ts"
import type { Ending } from "../domain/events.ts"
import { type Loop, secondsAt } from "../domain/loop.ts"
import { clip, oneLine } from "../domain/text.ts"
import type { Agent, AgentFailure, Usage } from "../plugin/agent.ts"
import { Registry } from "../plugin/Registry.ts"
import { messages } from "../words/messages.ts"
import { type Called, type Caller, callAgent, type TimeLimits } from "./agents/call.ts"
import { findAgent, parseFallback } from "./agents/find.ts"
import { outputFor } from "./agents/output.ts"
import { ROLES, type RoleName, type Trial } from "./agents/roles.ts"
import { budgetLeft, countToward, guessSpent, sum } from "./agents/spending.ts"
import { capBefore, gaveUp, type Wait, waitAfter, waitUntil } from "./agents/waiting.ts"
import { Redaction } from "./Redaction.ts"
import { type Place, Shell } from "./Shell.ts"
import { Storage } from "./Storage.ts"
import { Toolchain } from "./Toolchain.ts"

/** One try at a request. After a wait there is another, with the loop as it is by then. */
export interface Attempt {
  readonly loop: Loop
  /** The one that was asked for, or a fallback. */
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
  /** For a tester. */
  readonly trial?: Trial | undefined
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
  /** Calls the agent within the loop's caps, and after a usage limit or overload a `--fallback`, or the same again. */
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

/** An agent with its model. Each has usage limits of its own. */
interface Choice {
  readonly agent: Agent
  readonly model?: string | undefined
}

/** The waits that are known, for each choice of a loop or a plan. A plan's loops run in this process, and share them. */
const waits = new Map<string, Wait>()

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
    bounds: {
      writable: loop.driver?.writable ?? [],
      readOnly: [storage.site.store, join(loop.project, ".hermes")],
    },
    count: (total) => Effect.provideService(countToward(loop, total), Storage, storage),
    guess: (measure) => guessSpent(loop, measure),
    onActivity: (text) =>
      void Effect.runFork(registry.emit(loop, { type: "activity", text: clip(oneLine(mask(text)), 300) })),
  })

  const tryOnce = Effect.fnUntraced(function* <E, R>(loop: Loop, request: Request<E, R>) {
    const limits = timeLimitsOf(loop, yield* Clock.currentTimeMillis)
    const attempt: Attempt = { loop, agent: request.agent, seconds: limits.seconds }
    const prompt = yield* request.prompt(attempt)
    const role = ROLES[request.role](loop, toolchain, request.trial)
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
    const fallbacks = (known.driver?.fallback ?? []).map(parseFallback).flatMap(({ name, model }): Choice[] => {
      const agent = registry.agents.find((one) => one.name === name)
      return agent ? [{ agent, model }] : []
    })
    const keyOf = ({ agent, model }: Choice): string => JSON.stringify([plan ?? known.id, agent.name, model])
    const failures = new Map<Choice, AgentFailure[]>()
    const spent: Usage[] = []
    let choices: Choice[] = [request, ...fallbacks]
    let loop = yield* storage.refresh(known)

    while (true) {
      const now = yield* Clock.currentTimeMillis
      const pending = choices.map((choice) => waits.get(keyOf(choice)) ?? { until: now, text: "" })
      const choice = choices[pending.findIndex(({ until }) => until <= now)]
      if (!choice) {
        const wait = pending.reduce((soonest, one) => (one.until < soonest.until ? one : soonest))
        // A loop that is not stored, as in `check --base`, cannot be left waiting.
        const ending = loop.seq === 0 ? gaveUp({ kind: "limit", message: wait.text }, lang) : capBefore(loop, wait, now)
        if (ending) return { loop, ending }
        loop = yield* Effect.provideContext(waitUntil(loop, wait), services)
        continue
      }
      if (choice !== request) {
        const ending = spent.length > 0 && budgetReached(loop, now)
        if (ending) return { loop, ending }
        yield* registry.tell(loop, "info", messages(lang).fallsBack(choice.agent.name, pending[0]?.text ?? ""))
      }

      const answered = yield* tryOnce(loop, { ...request, agent: choice.agent, model: choice.model })
      loop = yield* storage.refresh(loop)
      spent.push(answered.usage)
      const { failure } = answered.result
      // After these two the agent may have done some work, which is for the caller to judge.
      if (!failure || failure.kind === "other" || failure.kind === "budget")
        return { loop, answered: { ...answered, usage: sum(spent) } }

      const masked = { ...failure, message: mask(failure.message), remedy: mask(failure.remedy ?? "") }
      const earlier = failures.get(choice) ?? []
      failures.set(choice, [...earlier, failure])
      // With no driver someone waits on this command, perhaps in a sandbox, where no network reads as an overload.
      const isInVain = !loop.driving && failure.kind === "overload" && earlier.length > 0
      const wait = isInVain ? undefined : waitAfter(masked, earlier, yield* Clock.currentTimeMillis, lang)
      if (wait) {
        waits.set(keyOf(choice), wait)
        continue
      }
      const ending = gaveUp(masked, lang)
      // A fallback that cannot work must not cost the night: the first agent will be back.
      choices = choices.filter((other) => other !== choice)
      if (choices.length === 0 || (choice === request && failure.kind === "fatal")) return { loop, ending }
      yield* registry.tell(loop, "warning", `${choice.agent.name}: ${ending.detail}`)
    }
  })

  return { find: (name) => findAgent(registry.agents, name), call, callerFor }
})

export class Agents extends Context.Service<Agents, AgentsService>()("hermes-loop/Agents") {
  static readonly layer: Layer.Layer<Agents, never, Needs> = Layer.effect(Agents, make)
}
