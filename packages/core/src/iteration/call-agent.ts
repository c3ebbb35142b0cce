/** One call of the agent, inside the loop's caps. */
import * as Clock from "effect/Clock"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import type { Driver } from "../domain/contract.ts"
import { goalFileOf, type Loop, secondsAt } from "../domain/loop.ts"
import { clip, oneLine, unique } from "../domain/text.ts"
import type { Agent, AgentContext, AgentResult } from "../plugin/agent.ts"
import { AgentResultSchema } from "../plugin/agent-schemas.ts"
import { callFor } from "../plugin/call.ts"
import { Registry } from "../plugin/Registry.ts"
import type { ScopedProgram } from "../services/program.ts"
import { Redaction } from "../services/Redaction.ts"
import { Shell } from "../services/Shell.ts"
import { Toolchain } from "../services/Toolchain.ts"
import { Verification } from "../services/Verification.ts"
import { outputFor } from "./agent-output.ts"
import { grantsFor } from "./grants.ts"
import { notesFileOf } from "./notes.ts"
import { promptFor } from "./prompt/prompt.ts"
import { guessSpent, MEASURES, meterFor, type Spent } from "./spending.ts"

/** Usage comes just before the result, which is worth a moment's wait. */
const GRACE_OVER_BUDGET = "3 seconds"

/** The loop ended a call: for taking, or for printing nothing in, that many seconds, or at a cap. */
interface Ended {
  readonly by: "timedOut" | "silent" | "overBudget"
  readonly seconds: number
}

export interface Called {
  readonly result: AgentResult
  readonly ended?: Ended
  readonly usage: Spent
}

const left = (cap: number | null, used: number | null): number | undefined =>
  cap === null ? undefined : cap - (used ?? 0)

const silence = Effect.fnUntraced(function* (millis: number, lastHeard: () => number): Effect.fn.Return<void> {
  for (let wait = millis; wait > 0; wait = lastHeard() + millis - performance.now()) yield* Effect.sleep(wait)
})

export const callAgent = Effect.fnUntraced(function* (loop: Loop, driver: Driver, agent: Agent): ScopedProgram<Called> {
  const [shell, registry, toolchain, { mask }] = yield* Effect.all([Shell, Registry, Toolchain, Redaction])
  const home = (yield* Verification).home(loop)
  const [meter, output, tmp] = [yield* meterFor(loop), yield* outputFor(loop), yield* shell.folder]
  const caps = { tokens: driver.maxTokens, costUsd: driver.maxCost }
  const budget = { tokens: left(caps.tokens, loop.tokens), costUsd: left(caps.costUsd, loop.costUsd) }
  const timeLeft = left(driver.maxTime, secondsAt(loop, yield* Clock.currentTimeMillis))
  const seconds = Math.max(0.001, Math.min(driver.iterTimeout, timeLeft ?? driver.iterTimeout))
  const overBudget = yield* Deferred.make<void>()
  const unfinished: AgentResult = {}
  let grants: readonly string[] | undefined
  let heardAt = 0
  const heard = (): void => {
    heardAt = performance.now()
  }

  const env = {
    ...home.env,
    HERMES_LOOP_ID: loop.id,
    HERMES_GOAL_MD: goalFileOf(loop),
    HERMES_NOTES_MD: notesFileOf(loop),
    HERMES_ITERATION: String(loop.iterations.length + 1),
  }
  const context: AgentContext = {
    ...(yield* shell.session({ ...home, env }, { onOutput: heard })),
    prompt: yield* promptFor(loop, { driver, seconds, structuredClaim: agent.structuredClaim === true }),
    cwd: home.cwd,
    goalFile: goalFileOf(loop),
    notesFile: notesFileOf(loop),
    lang: loop.contract.lang,
    model: driver.model ?? undefined,
    command: driver.agentCmd ?? driver.acp ?? undefined,
    permissions: driver.permissions,
    get grants() {
      grants ??= driver.permissions === "developer" ? grantsFor(loop, toolchain) : []
      return grants
    },
    allow: unique([...loop.sources.flatMap(({ command }) => command ?? []), ...loop.contract.final, ...driver.allow]),
    budget,
    get tmp() {
      return tmp()
    },
    log: (text) => {
      heard()
      output.add(String(text))
    },
    soFar: (result) => void Object.assign(unfinished, result),
    activity: (text) => {
      heard()
      Effect.runFork(registry.emit(loop, { type: "activity", text: clip(oneLine(mask(String(text))), 300) }))
    },
    spent: (usage) => {
      heard()
      meter.report(usage)
      // An estimate may be too high, and the exact cost may still come.
      const measures = usage.estimated ? (["tokens"] as const) : MEASURES
      if (measures.some((measure) => (meter.total()[measure] ?? 0) >= (budget[measure] ?? Number.POSITIVE_INFINITY)))
        Deferred.doneUnsafe(overBudget, Effect.void)
    },
  }

  const idle = driver.idleTimeout
  const limits: Effect.Effect<Ended>[] = [Effect.as(Effect.sleep(seconds * 1000), { by: "timedOut", seconds })]
  if (caps.tokens !== null || caps.costUsd !== null) {
    const graceIsOver = Effect.andThen(Deferred.await(overBudget), Effect.sleep(GRACE_OVER_BUDGET))
    limits.push(Effect.as(graceIsOver, { by: "overBudget", seconds }))
  }
  if (idle)
    limits.push(
      Effect.as(
        silence(idle * 1000, () => heardAt),
        { by: "silent", seconds: idle },
      ),
    )
  const answer = callFor(AgentResultSchema, () => agent.run(context)).pipe(
    Effect.catch((message) => Effect.succeed<AgentResult>({ failure: { kind: "other", message } })),
  )
  const outcome = yield* Effect.raceAllFirst<Effect.Effect<AgentResult | Ended>>([...limits, answer])
  if (!("by" in outcome)) {
    if (!output.text() && outcome.message) output.add(outcome.message)
    return { result: outcome, usage: meter.total() }
  }
  for (const measure of agent.measures ?? []) {
    const guess = meter.total()[measure] === null ? guessSpent(loop, measure, caps[measure]) : undefined
    if (guess) meter.report({ [measure]: guess, estimated: true })
  }
  const { message = output.text(), denied, forbidden } = unfinished
  if (!output.text().includes(message.trimEnd())) output.add(message)
  return { result: { message, denied, forbidden }, ended: outcome, usage: meter.total() }
}, Effect.scoped)
