/** What one check spends: on the agents that it asks, and by its own word. */
import * as Effect from "effect/Effect"
import type { Agent, AgentContext, Usage } from "../../plugin/agent.ts"
import { readOnlyContext } from "../../plugin/agent-context.ts"
import { AgentResultSchema } from "../../plugin/agent-schemas.ts"
import { callFor } from "../../plugin/call.ts"
import type { CheckContext } from "../../plugin/check-context.ts"
import { messages } from "../../words/messages.ts"

const MEASURES = ["tokens", "costUsd"] as const

export interface Spending extends Pick<CheckContext, "ask" | "spent"> {
  /** Undefined if nothing was reported. */
  readonly total: () => Usage | undefined
}

interface Means extends Pick<AgentContext, "cwd" | "exec" | "spawn" | "signal" | "lang" | "budget" | "activity"> {
  readonly agents: readonly Agent[]
  readonly tmp: () => string
}

const isFigure = (value: unknown): value is number => typeof value === "number" && value >= 0 && value < Infinity

const sum = (all: readonly Usage[]): Usage | undefined => {
  const figures = MEASURES.flatMap((measure) => {
    const known = all.map((usage) => usage[measure]).filter(isFigure)
    return known.length > 0 ? [[measure, known.reduce((a, b) => a + b)] as const] : []
  })
  if (figures.length === 0) return undefined
  return { ...Object.fromEntries(figures), ...(all.some(({ estimated }) => estimated) && { estimated: true }) }
}

export const spending = ({ agents, ...means }: Means): Spending => {
  const say = messages(means.lang).source
  const totals: Usage[] = []
  /** Each caller reports a running total of its own. */
  const account = (): CheckContext["spent"] => {
    const index = totals.push({}) - 1
    return (usage) => {
      totals[index] = { ...totals[index], ...sum([usage]) }
    }
  }
  const left = (measure: (typeof MEASURES)[number]): number | undefined => {
    const cap = means.budget[measure]
    return cap === undefined ? undefined : cap - (sum(totals)?.[measure] ?? 0)
  }

  const ask: Spending["ask"] = async ({ agent: name, model, prompt }) => {
    const agent = agents.find((one) => one.name === name)
    if (!agent) return { failure: { kind: "fatal", message: say.noAgent(name) } }
    if (MEASURES.some((measure) => (left(measure) ?? 1) <= 0))
      return { failure: { kind: "budget", message: say.noBudget } }
    const budget = { tokens: left("tokens"), costUsd: left("costUsd") }
    const context = readOnlyContext({ ...means, prompt, model, budget, spent: account() })
    return Effect.runPromise(
      Effect.match(
        callFor(AgentResultSchema, () => agent.run(context)),
        {
          onSuccess: ({ message, failure }) => ({ message, failure }),
          onFailure: (message) => ({ failure: { kind: "other", message } as const }),
        },
      ),
      { signal: means.signal },
    )
  }
  return { ask, spent: account(), total: () => sum(totals) }
}
