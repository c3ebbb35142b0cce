import type { AgentFailure } from "@hermes-loop/core/plugin/agent.ts"
import * as Schema from "effect/Schema"
import { apiFailure, billingFailure, retryAfter } from "../failures.ts"
import {
  doing,
  EMPTY,
  type Exit,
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
import { GAVE_UP, REFUSED } from "./plugin.ts"

const Text = maybe(Schema.String)
const Count = maybe(Schema.Finite)

const Problem = Schema.Struct({
  name: Schema.String,
  data: maybe(
    Schema.Struct({
      message: Text,
      statusCode: Count,
      isRetryable: maybe(Schema.Boolean),
      responseBody: Text,
      responseHeaders: maybe(Schema.Record(Schema.String, Schema.String)),
    }),
  ),
})

/** Printed by the plugin in `plugin.ts`. */
const Retry = Schema.Struct({ type: Schema.Literal("retry"), message: Schema.String, next: Schema.Finite })

const Event = Schema.Union([
  Schema.Struct({ type: Schema.Literal("text"), part: Schema.Struct({ text: Schema.String }) }),
  Schema.Struct({
    type: Schema.Literals(["tool_use", "subagent_tool_use"]),
    part: Schema.Struct({ tool: Schema.String, state: Schema.Struct({ input: maybe(Schema.Unknown), error: Text }) }),
  }),
  Schema.Struct({
    type: Schema.Literals(["step_finish", "subagent_step_finish"]),
    part: Schema.Struct({
      reason: Text,
      cost: Count,
      tokens: maybe(
        Schema.Struct({
          input: Count,
          output: Count,
          reasoning: Count,
          cache: maybe(Schema.Struct({ read: Count, write: Count })),
        }),
      ),
    }),
  }),
  Schema.Struct({ type: Schema.Literal("error"), error: Problem }),
  Retry,
])

interface State extends Transcript {
  readonly error?: typeof Problem.Type
  readonly retry?: typeof Retry.Type
}

/** How OpenCode's own text for a refused tool call starts. It has no code for one. */
const DENIAL = new RegExp(`^The user (?:has specified a rule|rejected permission)|${REFUSED}`)

const apply = (state: State, event: typeof Event.Type): State => {
  switch (event.type) {
    case "text":
      return said(state, `${event.part.text}\n`)
    case "tool_use":
    case "subagent_tool_use": {
      const { tool, state: call } = event.part
      const target = targetOf(call.input)
      const next = event.type === "tool_use" ? used(state, tool, target) : state
      return DENIAL.test(call.error ?? "") ? refused(next, { tool, shell: tool === "bash", target }) : next
    }
    case "step_finish":
    case "subagent_step_finish": {
      const { reason, cost, tokens: step } = event.part
      const tokens = sum([step?.input, step?.output, step?.reasoning, step?.cache?.read, step?.cache?.write])
      const usage = { tokens: sum([state.usage.tokens, tokens]), costUsd: sum([state.usage.costUsd, cost]) }
      if (event.type === "subagent_step_finish") return { ...state, usage }
      // A step that finishes shows that OpenCode got over what went wrong before it.
      return { ...state, usage, ended: reason !== "tool-calls", error: undefined, retry: undefined }
    }
    case "error":
      return { ...state, error: state.error ?? event.error }
    case "retry":
      return doing({ ...state, retry: event }, `↻ ${event.message}`)
  }
}

const failure = ({ error, retry }: State, exit: Exit): AgentFailure | undefined => {
  if (!error)
    return retry && exit.exitCode === GAVE_UP
      ? { kind: "limit", message: retry.message, resetsAt: retry.next }
      : undefined
  const { statusCode, isRetryable, responseBody, responseHeaders } = error.data ?? {}
  const [message, { say }] = [error.data?.message ?? error.name, exit]
  if (error.name === "ProviderAuthError") return { kind: "fatal", message, remedy: say.login.opencode }
  // Of a model that it does not know, the event says only this. The log says why.
  if (message.startsWith("Unexpected server error")) {
    const unknown = /ProviderModelNotFoundError: ([^"\\]*)/.exec(exit.stderr)?.[1]
    return unknown
      ? { kind: "fatal", message: unknown, remedy: say.opencodeModel }
      : { kind: "other", message: `${message} ${say.opencodeModel}` }
  }
  const resetsAt = retryAfter(responseHeaders?.["retry-after"], exit.at)
  // These come from the provider, which gives them a status that means something else.
  if (/insufficient_quota|credit balance|CreditsError/.test(responseBody ?? "")) return billingFailure(message, say)
  if (/usage_?limit/i.test(responseBody ?? "")) return { kind: "limit", message, resetsAt }
  const failed =
    isRetryable && !statusCode
      ? { kind: "overload" as const, message }
      : apiFailure(statusCode, message, "opencode", exit)
  return resetsAt ? { ...failed, resetsAt } : failed
}

export const reader: Reader<State> = { start: EMPTY, read: onEvents(Event, apply), failure }
