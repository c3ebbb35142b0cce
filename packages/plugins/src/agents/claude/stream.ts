import type { AgentFailure } from "@hermes-loop/core/plugin/agent.ts"
import { wordsIn } from "../../words/agents.ts"
import { toClaim } from "../claim.ts"
import { apiFailure, billingFailure } from "../failures.ts"
import {
  type Call,
  called,
  doing,
  EMPTY,
  type Exit,
  onEvents,
  type Reader,
  refused,
  said,
  sum,
  type Transcript,
  targetOf,
  used,
} from "../stream.ts"
import { type Assistant, Event, type Result } from "./events.ts"
import { type Counted, count } from "./usage.ts"

interface State extends Transcript, Counted {
  /** How long it last waited to retry, which follows the API's `retry-after`. */
  readonly retryDelay?: number | null
  readonly errorCode?: string | null
  readonly resetsAt?: number
  readonly result?: typeof Result.Type
}

const callOf = (tool: string, input: unknown, id?: string | null): Call => ({
  id,
  tool,
  shell: tool === "Bash",
  target: targetOf(input),
})

const onAssistant = (state: State, { message, error, parent_tool_use_id }: typeof Assistant.Type): State => {
  if (error) return parent_tool_use_id ? state : { ...state, errorCode: error }
  const counted = message.content.reduce<State>(
    (next, { id, name, input }) => (name ? called(next, callOf(name, input, id)) : next),
    { ...state, ...count(state, message.id, message.usage ?? {}, message.model) },
  )
  if (parent_tool_use_id) return counted
  return message.content.reduce<State>(
    (next, { type, text, name, input }) => {
      if (type === "text") return said(next, `${text ?? ""}\n`)
      if (type !== "tool_use" || !name || name === "StructuredOutput") return next
      return used(next, name, targetOf(input))
    },
    { ...counted, errorCode: undefined, retryDelay: undefined },
  )
}

/** A run may give several results. `modelUsage` and the cost are totals, and cover subagents too. */
const onResult = (state: State, result: typeof Result.Type): State => {
  const tokens = sum(Object.values(result.modelUsage ?? {}).flatMap((usage) => Object.values(usage)))
  const denied = (result.permission_denials ?? []).map(({ tool_name, tool_input }) => callOf(tool_name, tool_input))
  const total = { ...state.usage, tokens: Math.max(tokens, state.usage.tokens ?? 0) }
  return denied.reduce<State>(refused, {
    ...said(state, state.message || result.is_error ? "" : (result.result ?? "")),
    result,
    ended: true,
    claim: toClaim(result.structured_output) ?? state.claim,
    usage: result.total_cost_usd ? { tokens: total.tokens, costUsd: result.total_cost_usd } : total,
  })
}

/** What hook.ts refuses has no event of its own, and the result that lists it never comes for a call that is ended. */
const isHooksRefusal = (content: unknown): boolean =>
  typeof content === "string" && (["en", "ko"] as const).some((lang) => content.includes(wordsIn(lang).refused))

const apply = (state: State, event: typeof Event.Type): State => {
  switch (event.type) {
    case "assistant":
      return onAssistant(state, event)
    case "result":
      return onResult(state, event)
    case "user":
      return event.message.content
        .filter(({ is_error, content }) => is_error && isHooksRefusal(content))
        .map(({ tool_use_id }) => state.calls.find(({ id }) => id === tool_use_id))
        .reduce<State>(refused, state)
    case "system":
      return event.subtype === "api_retry"
        ? doing({ ...state, retryDelay: event.retry_delay_ms }, `↻ ${event.error ?? "API"}`)
        : refused(
            state,
            state.calls.find(({ id }) => id === event.tool_use_id),
          )
    case "stream_event":
      return { ...state, ...count(state, event.api_message_id, event.event.usage) }
    case "rate_limit_event": {
      const { status, resetsAt } = event.rate_limit_info
      return { ...state, resetsAt: status === "rejected" && resetsAt ? resetsAt * 1000 : undefined }
    }
  }
}

const failure = ({ result, errorCode, resetsAt, retryDelay }: State, exit: Exit): AgentFailure | undefined => {
  // An API failure has the subtype "success", so only `is_error` tells.
  if (!result?.is_error) return undefined
  const message = result.errors?.join("\n") || result.result || `claude failed with ${result.subtype}`
  if (result.subtype === "error_max_budget_usd") return { kind: "budget", message }
  if (errorCode === "billing_error") return billingFailure(message, exit.say)
  if (errorCode === "authentication_failed") return { kind: "fatal", message, remedy: exit.say.login.claude }
  if (result.api_error === "usage_limit_reached" || (errorCode === "rate_limit" && resetsAt))
    return { kind: "limit", message, resetsAt }
  if (errorCode === "server_error" || errorCode === "rate_limit")
    return { kind: "overload", message, resetsAt: retryDelay ? exit.at + retryDelay : undefined }
  return apiFailure(result.api_error_status, message, "claude", exit)
}

export const reader: Reader<State> = { start: { ...EMPTY, messages: [] }, read: onEvents(Event, apply), failure }
