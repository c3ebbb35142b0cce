/** One call of an agent. Every role comes through here: this is where its processes get their session. */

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
const GRACE_OVER_BUDGET_MS = 3000

/** When things last happened in a call, by `performance.now()`. */
interface Moments {
  heard: number
  budgetUsedUp: number
}

/** Succeeds when the first limit is reached. It wakes often enough to see the budget's grace begin. */
const untilLimit = Effect.fnUntraced(function* (
  { seconds, idleSeconds }: TimeLimits,
  moments: Readonly<Moments>,
): Effect.fn.Return<Ended> {
  const began = performance.now()
  const timeUp = began + seconds * 1000
  while (true) {
    const graceOver = moments.budgetUsedUp + GRACE_OVER_BUDGET_MS
    const silenceOver = idleSeconds ? Math.max(began, moments.heard) + idleSeconds * 1000 : Infinity
    const now = performance.now()
    if (now >= timeUp) return { by: "timedOut", seconds }
    if (now >= graceOver) return { by: "overBudget", seconds }
    if (idleSeconds && now >= silenceOver) return { by: "silent", seconds: idleSeconds }
    yield* Effect.sleep(Math.min(timeUp - now, graceOver - now, silenceOver - now, GRACE_OVER_BUDGET_MS))
  }
})

/** Never fails: an agent that throws or returns nonsense gives a result with a `failure`. */
export const callAgent = Effect.fnUntraced(function* (
  caller: Caller,
  { role, agent, model, command, place, prompt, limits, output }: Call,
): Effect.fn.Return<Called, never, Shell | Scope.Scope> {
  const shell = yield* Shell
  const meter = newMeter()
  yield* caller.count(meter.total)
  const tmp = yield* shell.folder
  const soFar: AgentResult = {}
  let grants: readonly string[] | undefined
  const moments: Moments = { heard: 0, budgetUsedUp: Infinity }
  const heard = (): void => {
    moments.heard = performance.now()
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
      if (exhausts(meter.total(), caller.budget)) moments.budgetUsedUp = Math.min(moments.budgetUsedUp, moments.heard)
    },
  }

  const answer = callFor(AgentResultSchema, () => agent.run(context)).pipe(
    Effect.catch((message) => Effect.succeed<AgentResult>({ failure: { kind: "other", message } })),
  )
  const first = yield* limits ? Effect.raceFirst(untilLimit(limits, moments), answer) : answer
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
