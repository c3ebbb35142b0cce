/** One call of an agent. Every role comes through here: this is where its processes get their session. */

import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import type * as Scope from "effect/Scope"
import type { Agent, AgentContext, AgentResult, Usage } from "../../plugin/agent.ts"
import { AgentResultSchema } from "../../plugin/agent-schemas.ts"
import { callFor } from "../../plugin/call.ts"
import type { Lang } from "../../plugin/exec.ts"
import { messages } from "../../words/messages.ts"
import { type Place, Shell } from "../Shell.ts"
import { agentSession, type Bounds } from "./confine.ts"
import type { AgentOutput } from "./output.ts"
import type { Role } from "./roles.ts"
import { exhausts, type Measure, newMeter } from "./spending.ts"

/** Whom a call is made for, and who pays: a loop, or a plugin author's test. */
export interface Caller {
  readonly lang: Lang
  readonly agents: readonly Agent[]
  /** What is left of the caps. */
  readonly budget: Usage
  /** Counts a running total toward the caps, until the scope ends. */
  readonly count: (total: () => Usage) => Effect.Effect<void, never, Scope.Scope>
  /** What a call is taken to have spent if it was ended before it gave a figure. */
  readonly guess?: (measure: Measure) => number | undefined
  readonly bounds?: Bounds
  readonly onActivity: (text: string) => void
}

export interface TimeLimits {
  readonly seconds: number
  /** How long the agent may print nothing. */
  readonly idleSeconds: number | null
}

export interface Call {
  readonly role: Role
  readonly agent: Agent
  readonly model?: string | undefined
  readonly command?: string | undefined
  readonly place: Place
  readonly prompt: string
  /** With limits, the call is also ended when it uses up the budget. With none, it runs until it is interrupted. */
  readonly limits?: TimeLimits
  /** Gets what the agent prints. */
  readonly output?: AgentOutput
}

/** The call was ended: for taking, or for printing nothing in, that many seconds, or at a cap. */
interface Ended {
  readonly by: "timedOut" | "silent" | "overBudget"
  readonly seconds: number
}

export interface Called {
  readonly result: AgentResult
  readonly ended?: Ended
  readonly usage: Usage
  /** The command lines of the background jobs that were ended with it. */
  readonly jobs?: readonly string[]
  /** The paths outside the sandbox that it tried to write. */
  readonly refusedWrites?: readonly string[]
}

/** Usage comes just before the result, which is worth a moment's wait. */
const GRACE_OVER_BUDGET = "3 seconds"

const untilSilentFor = Effect.fnUntraced(function* (seconds: number, lastHeard: () => number): Effect.fn.Return<Ended> {
  const millis = seconds * 1000
  for (let wait = millis; wait > 0; wait = lastHeard() + millis - performance.now()) yield* Effect.sleep(wait)
  return { by: "silent", seconds }
})

/** An effect for each limit, which succeeds when that limit is reached. */
const watchLimits = (
  { seconds, idleSeconds }: TimeLimits,
  lastHeard: () => number,
  budgetUsedUp: Deferred.Deferred<void>,
): Effect.Effect<Ended>[] => {
  const graceIsOver = Effect.andThen(Deferred.await(budgetUsedUp), Effect.sleep(GRACE_OVER_BUDGET))
  return [
    Effect.as(Effect.sleep(seconds * 1000), { by: "timedOut", seconds }),
    Effect.as(graceIsOver, { by: "overBudget", seconds }),
    ...(idleSeconds ? [untilSilentFor(idleSeconds, lastHeard)] : []),
  ]
}

/** Never fails: an agent that throws or returns nonsense gives a result with a `failure`. */
export const callAgent = Effect.fnUntraced(function* (
  caller: Caller,
  { role, agent, model, command, place, prompt, limits, output }: Call,
): Effect.fn.Return<Called, never, Shell | Scope.Scope> {
  const shell = yield* Shell
  const meter = newMeter()
  yield* caller.count(meter.total)
  const tmp = yield* shell.folder
  const budgetUsedUp = yield* Deferred.make<void>()
  const soFar: AgentResult = {}
  let grants: readonly string[] | undefined
  let heardAt = 0
  const heard = (): void => {
    heardAt = performance.now()
  }

  const jobs: string[] = []
  const onLeftRunning = (left: readonly string[]): void => void jobs.push(...left)
  const { bounds = { writable: [], readOnly: [] } } = caller
  const opened = yield* Effect.result(
    agentSession({ agent, command, role, place, bounds, onOutput: heard, onLeftRunning }),
  )
  if (Result.isFailure(opened)) {
    const say = messages(caller.lang)
    const failure = { kind: "fatal", message: opened.failure.reason, remedy: say.sandboxDidNotStart } as const
    return { result: { failure }, usage: {} }
  }
  const session = opened.success
  const context: AgentContext = {
    exec: session.exec,
    spawn: session.spawn,
    signal: session.signal,
    cwd: place.cwd,
    prompt,
    model,
    command,
    lang: caller.lang,
    budget: caller.budget,
    goalFile: role.goalFile,
    notesFile: role.notesFile,
    permissions: role.permissions,
    allow: role.allow,
    writable: role.writable ?? bounds.writable,
    sandbox: session.sandbox,
    get grants() {
      grants ??= role.grants()
      return grants
    },
    get tmp() {
      return tmp()
    },
    log: (text) => {
      heard()
      output?.add(String(text))
    },
    soFar: (result) => void Object.assign(soFar, result),
    activity: (text) => {
      heard()
      caller.onActivity(String(text))
    },
    spent: (usage) => {
      heard()
      meter.report(usage)
      if (exhausts(meter.total(), caller.budget)) Deferred.doneUnsafe(budgetUsedUp, Effect.void)
    },
  }

  const answer = callFor(AgentResultSchema, () => agent.run(context)).pipe(
    Effect.catch((message) => Effect.succeed<AgentResult>({ failure: { kind: "other", message } })),
  )
  const endings = limits ? watchLimits(limits, () => heardAt, budgetUsedUp) : []
  const first = yield* Effect.raceAllFirst<Effect.Effect<AgentResult | Ended>>([...endings, answer])
  const refusedWrites = session.refusedWrites()
  const printed = output?.text() ?? ""
  if (!("by" in first)) {
    if (!printed && first.message) output?.add(first.message)
    return { result: first, usage: meter.total(), jobs, refusedWrites }
  }

  for (const measure of agent.measures ?? []) {
    const guess = meter.total()[measure] === undefined ? caller.guess?.(measure) : undefined
    if (guess) meter.report({ [measure]: guess, estimated: true })
  }
  const { message = printed, denied, forbidden } = soFar
  if (!printed.includes(message.trimEnd())) output?.add(message)
  return { result: { message, denied, forbidden }, ended: first, refusedWrites, usage: meter.total() }
}, Effect.scoped)
