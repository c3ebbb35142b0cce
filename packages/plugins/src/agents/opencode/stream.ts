import * as Schema from "effect/Schema"
import type { AgentFailure } from "hermes-loop"
import { billingFailure, httpFailure, LOGIN } from "../failures.ts"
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
import { GAVE_UP } from "./retry-watch.ts"

const Text = maybe(Schema.String)
const Count = maybe(Schema.Finite)

const Problem = Schema.Struct({
  name: Schema.String,
  data: maybe(
    Schema.Struct({ message: Text, statusCode: Count, isRetryable: maybe(Schema.Boolean), responseBody: Text }),
  ),
})

/** Printed by the plugin in `retry-watch.ts`. */
const Retry = Schema.Struct({ type: Schema.Literal("retry"), message: Schema.String, next: Schema.Finite })

const Event = Schema.Union([
  Schema.Struct({ type: Schema.Literal("text"), part: Schema.Struct({ text: Schema.String }) }),
  Schema.Struct({
    type: Schema.Literal("tool_use"),
    part: Schema.Struct({ tool: Schema.String, state: Schema.Struct({ input: maybe(Schema.Unknown), error: Text }) }),
  }),
  Schema.Struct({
    type: Schema.Literal("step_finish"),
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
const DENIAL = /^The user (?:has specified a rule|rejected permission)/

const apply = (state: State, event: typeof Event.Type): State => {
  switch (event.type) {
    case "text":
      return said(state, `${event.part.text}\n`)
    case "tool_use": {
      const { tool, state: call } = event.part
      const next = used(state, tool, targetOf(call.input))
      return tool === "bash" && DENIAL.test(call.error ?? "") ? refused(next, targetOf(call.input)) : next
    }
    case "step_finish": {
      const { reason, cost, tokens: step } = event.part
      const tokens = sum([step?.input, step?.output, step?.reasoning, step?.cache?.read, step?.cache?.write])
      const usage = { tokens: sum([state.usage.tokens, tokens]), costUsd: sum([state.usage.costUsd, cost]) }
      // A step that finishes shows that OpenCode got over what went wrong before it.
      return { ...state, usage, ended: reason !== "tool-calls", error: undefined, retry: undefined }
    }
    case "error":
      return { ...state, error: state.error ?? event.error }
    case "retry":
      return doing({ ...state, retry: event }, `Retrying after: ${event.message}`)
  }
}

const failure = ({ error, retry }: State, exit: Exit): AgentFailure | undefined => {
  if (!error)
    return retry && exit.exitCode === GAVE_UP
      ? { kind: "limit", message: retry.message, resetsAt: retry.next }
      : undefined
  const { statusCode, isRetryable, responseBody } = error.data ?? {}
  const message = error.data?.message ?? error.name
  if (error.name === "ProviderAuthError") return { kind: "fatal", message, remedy: LOGIN.opencode }
  // This is all that it says of a model that it does not know.
  if (message.startsWith("Unexpected server error"))
    return { kind: "other", message: `${message} Check that \`opencode models\` lists the model, as PROVIDER/MODEL.` }
  // These come from the provider, which gives them a status that means something else.
  if (/insufficient_quota|credit balance|CreditsError/.test(responseBody ?? "")) return billingFailure(message)
  if (/usage_?limit/i.test(responseBody ?? "")) return { kind: "limit", message }
  return isRetryable && !statusCode ? { kind: "overload", message } : httpFailure(statusCode, message, LOGIN.opencode)
}

export const reader: Reader<State> = { start: EMPTY, read: onEvents(Event, apply), failure }
