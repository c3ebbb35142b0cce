/** One call of the agent, inside the loop's caps. */

import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import type { Driver } from "../domain/contract.ts"
import { goalFileOf, type Loop, secondsAt, viewsOf } from "../domain/loop.ts"
import { clip, oneLine, unique } from "../domain/text.ts"
import type { Agent, AgentContext, AgentResult, Usage } from "../plugin/agent.ts"
import { AgentResultSchema } from "../plugin/agent-schemas.ts"
import { callFor } from "../plugin/call.ts"
import { Registry } from "../plugin/Registry.ts"
import type { ScopedProgram } from "../services/program.ts"
import { Redaction } from "../services/Redaction.ts"
import { Shell } from "../services/Shell.ts"
import { Storage } from "../services/Storage.ts"
import { Verification } from "../services/Verification.ts"
import { promptFor } from "./prompt/prompt.ts"

/** Usage comes just before the result, which is worth a moment's wait. */
const GRACE_OVER_BUDGET = "3 seconds"

const known = (figure: unknown): number | null =>
  typeof figure === "number" && figure >= 0 && figure < Number.POSITIVE_INFINITY ? figure : null

const left = (cap: number | null, used: number | null): number | undefined =>
  cap === null ? undefined : cap - (used ?? 0)

const notesFileOf = (loop: Loop): string => `${viewsOf(loop)}/NOTES.md`

interface Called {
  readonly result: AgentResult | "timeout"
  readonly usage: { readonly tokens: number | null; readonly costUsd: number | null }
  /** The time that it was given. */
  readonly seconds: number
}

export const callAgent = Effect.fnUntraced(function* (loop: Loop, driver: Driver, agent: Agent): ScopedProgram<Called> {
  const [shell, registry, storage, { mask }] = yield* Effect.all([Shell, Registry, Storage, Redaction])
  const home = (yield* Verification).home(loop)
  const env = {
    ...home.env,
    HERMES_LOOP_ID: loop.id,
    HERMES_GOAL_MD: goalFileOf(loop),
    HERMES_NOTES_MD: notesFileOf(loop),
    HERMES_ITERATION: String(loop.iterations.length + 1),
  }
  const budget: Usage = { tokens: left(driver.maxTokens, loop.tokens), costUsd: left(driver.maxCost, loop.costUsd) }
  const overBudget = yield* Deferred.make<void>()
  const usage: { tokens: number | null; costUsd: number | null } = { tokens: null, costUsd: null }
  yield* Effect.addFinalizer(() =>
    usage.tokens === null && usage.costUsd === null
      ? Effect.void
      : Effect.ignore(storage.append(loop, [{ type: "spent", ...usage }])),
  )

  const tmp = yield* shell.folder
  const context: AgentContext = {
    ...(yield* shell.session({ ...home, env })),
    prompt: yield* promptFor(loop, mask),
    cwd: home.cwd,
    goalFile: goalFileOf(loop),
    notesFile: notesFileOf(loop),
    lang: loop.contract.lang,
    model: driver.model ?? undefined,
    command: driver.agentCmd ?? driver.acp ?? undefined,
    permissions: driver.permissions,
    grants: [],
    allow: unique([...loop.sources.flatMap(({ command }) => command ?? []), ...driver.allow]),
    budget,
    get tmp() {
      return tmp()
    },
    activity: (text) =>
      void Effect.runFork(registry.emit(loop, { type: "activity", text: clip(oneLine(mask(String(text))), 300) })),
    spent: ({ tokens, costUsd }) => {
      Object.assign(usage, { tokens: known(tokens) ?? usage.tokens, costUsd: known(costUsd) ?? usage.costUsd })
      const past = (key: "tokens" | "costUsd"): boolean =>
        (usage[key] ?? 0) >= (budget[key] ?? Number.POSITIVE_INFINITY)
      if (past("tokens") || past("costUsd")) Deferred.doneUnsafe(overBudget, Effect.void)
    },
  }

  const seconds = Math.min(driver.iterTimeout, left(driver.maxTime, secondsAt(loop, Date.now())) ?? driver.iterTimeout)
  const result: AgentResult | "timeout" = yield* callFor(AgentResultSchema, () => agent.run(context)).pipe(
    Effect.catch((message) => Effect.succeed<AgentResult>({ failure: { kind: "other", message } })),
    Effect.raceFirst(Effect.andThen(Deferred.await(overBudget), Effect.as(Effect.sleep(GRACE_OVER_BUDGET), {}))),
    Effect.timeoutOrElse({ duration: Math.max(1, seconds * 1000), orElse: () => Effect.succeed("timeout" as const) }),
  )
  return { result, usage, seconds }
}, Effect.scoped)
