import * as Schema from "effect/Schema"
import type { AgentFailure } from "hermes-loop"
import { toClaim } from "../claim.ts"
import { billingFailure, httpFailure, LOGIN } from "../failures.ts"
import {
  doing,
  EMPTY,
  maybe,
  onEvents,
  type Reader,
  refused,
  said,
  sum,
  type Transcript,
  targetOf,
  used,
} from "../stream.ts"

const Text = maybe(Schema.String)
const Count = maybe(Schema.Finite)

const Assistant = Schema.Struct({
  type: Schema.Literal("assistant"),
  /** Set on a subagent's messages. */
  parent_tool_use_id: Text,
  /** Set on a message that the CLI wrote in place of the model's. */
  error: Text,
  message: Schema.Struct({
    id: Schema.String,
    content: Schema.Array(Schema.Struct({ type: Schema.String, text: Text, name: Text, input: maybe(Schema.Unknown) })),
    usage: maybe(
      Schema.Struct({
        input_tokens: Count,
        output_tokens: Count,
        cache_read_input_tokens: Count,
        cache_creation_input_tokens: Count,
      }),
    ),
  }),
})

const ModelUsage = Schema.Struct({
  inputTokens: Count,
  outputTokens: Count,
  cacheReadInputTokens: Count,
  cacheCreationInputTokens: Count,
})

const Result = Schema.Struct({
  type: Schema.Literal("result"),
  subtype: Text,
  is_error: maybe(Schema.Boolean),
  result: Text,
  errors: maybe(Schema.Array(Schema.String)),
  api_error: Text,
  api_error_status: Count,
  structured_output: maybe(Schema.Unknown),
  total_cost_usd: Count,
  modelUsage: maybe(Schema.Record(Schema.String, ModelUsage)),
  permission_denials: maybe(Schema.Array(Schema.Struct({ tool_name: Schema.String, tool_input: Schema.Unknown }))),
})

const Event = Schema.Union([
  Assistant,
  Result,
  Schema.Struct({ type: Schema.Literal("system"), subtype: Schema.Literal("api_retry"), error: Text }),
  Schema.Struct({
    type: Schema.Literal("rate_limit_event"),
    rate_limit_info: Schema.Struct({ status: Schema.String, resetsAt: Count }),
  }),
])

interface State extends Transcript {
  /** The latest message ids. Each block of a message is an event that repeats the message's usage. */
  readonly counted: readonly string[]
  readonly errorCode?: string | null
  readonly resetsAt?: number
  readonly result?: typeof Result.Type
}

const onAssistant = (state: State, { message, error, parent_tool_use_id }: typeof Assistant.Type): State => {
  if (error) return parent_tool_use_id ? state : { ...state, errorCode: error }
  const counted: State = state.counted.includes(message.id)
    ? state
    : {
        ...state,
        counted: [...state.counted.slice(-63), message.id],
        usage: { ...state.usage, tokens: sum([state.usage.tokens, ...Object.values(message.usage ?? {})]) },
      }
  if (parent_tool_use_id) return counted
  return message.content.reduce(
    (next, { type, text, name, input }) => {
      if (type === "text") return said(next, `${text ?? ""}\n`)
      if (type !== "tool_use" || !name || name === "StructuredOutput") return next
      return used(next, name, targetOf(input))
    },
    { ...counted, errorCode: undefined } as State,
  )
}

/** A run may give several results. `modelUsage` and the cost are totals, and cover subagents too. */
const onResult = (state: State, result: typeof Result.Type): State => {
  const tokens = sum(Object.values(result.modelUsage ?? {}).flatMap((usage) => Object.values(usage)))
  const denied = (result.permission_denials ?? []).filter(({ tool_name }) => tool_name === "Bash")
  return denied.reduce<State>((next, { tool_input }) => refused(next, targetOf(tool_input)), {
    ...said(state, state.message || result.is_error ? "" : (result.result ?? "")),
    result,
    ended: true,
    claim: toClaim(result.structured_output) ?? state.claim,
    usage: { tokens: Math.max(tokens, state.usage.tokens ?? 0), costUsd: result.total_cost_usd ?? state.usage.costUsd },
  })
}

const apply = (state: State, event: typeof Event.Type): State => {
  switch (event.type) {
    case "assistant":
      return onAssistant(state, event)
    case "result":
      return onResult(state, event)
    case "system":
      return doing(state, `Retrying after ${event.error ?? "an API error"}`)
    case "rate_limit_event": {
      const { status, resetsAt } = event.rate_limit_info
      return { ...state, resetsAt: status === "rejected" && resetsAt ? resetsAt * 1000 : undefined }
    }
  }
}

const failure = ({ result, errorCode, resetsAt }: State): AgentFailure | undefined => {
  // An API failure has the subtype "success", so only `is_error` tells.
  if (!result?.is_error) return undefined
  const message = result.errors?.join("\n") || result.result || `claude failed with ${result.subtype}`
  if (result.subtype === "error_max_budget_usd") return { kind: "budget", message }
  if (errorCode === "billing_error") return billingFailure(message)
  if (errorCode === "authentication_failed") return { kind: "fatal", message, remedy: LOGIN.claude }
  if (result.api_error === "usage_limit_reached" || (errorCode === "rate_limit" && resetsAt))
    return { kind: "limit", message, resetsAt }
  if (errorCode === "server_error" || errorCode === "rate_limit") return { kind: "overload", message }
  return httpFailure(result.api_error_status, message, LOGIN.claude)
}

export const reader: Reader<State> = { start: { ...EMPTY, counted: [] }, read: onEvents(Event, apply), failure }
