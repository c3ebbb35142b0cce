/** Claude Code gives a call's cost only in its result. Until then, and if that never comes, it is worked out here. */

import type { Usage } from "@hermes-loop/core/plugin/agent.ts"
import * as Schema from "effect/Schema"
import { maybe, sum } from "../stream.ts"

const Count = maybe(Schema.Finite)

export const MessageUsage = Schema.Struct({
  input_tokens: Count,
  output_tokens: Count,
  cache_read_input_tokens: Count,
  cache_creation_input_tokens: Count,
})
export type MessageUsage = typeof MessageUsage.Type

/** US dollars for a million input tokens, roughly, by family. Another model counts as dearer than any of these. */
const PRICES = { haiku: 1, sonnet: 3, opus: 5 }
const UNKNOWN_PRICE = 10

const costOf = (model: string, usage: MessageUsage): number => {
  const price = Object.entries(PRICES).find(([family]) => model.includes(family))?.[1] ?? UNKNOWN_PRICE
  const asInput =
    (usage.input_tokens ?? 0) +
    (usage.output_tokens ?? 0) * 5 +
    (usage.cache_read_input_tokens ?? 0) * 0.1 +
    (usage.cache_creation_input_tokens ?? 0) * 1.25
  return (asInput * price) / 1e6
}

export interface Counted {
  readonly usage: Usage
  /** The latest messages. Each block of one is an event that repeats its usage, and its end corrects that. */
  readonly messages: readonly { readonly id: string; readonly model: string; readonly usage: MessageUsage }[]
}

const tokensIn = (usage: MessageUsage): number => sum(Object.values(usage))

export const count = (
  { usage: total, messages }: Counted,
  id: string,
  given: MessageUsage,
  name?: string | null,
): Counted => {
  const earlier = messages.find((message) => message.id === id)
  const [model, before] = [name ?? earlier?.model ?? "", earlier?.usage ?? {}]
  const usage = { ...before, ...Object.fromEntries(Object.entries(given).filter(([, figure]) => figure)) }
  const added = tokensIn(usage) - tokensIn(before)
  if (added <= 0) return { usage: total, messages }
  return {
    usage: {
      tokens: sum([total.tokens, added]),
      costUsd: sum([total.costUsd, costOf(model, usage) - costOf(model, before)]),
      estimated: true,
    },
    messages: [...messages.filter((message) => message !== earlier).slice(-63), { id, model, usage }],
  }
}
