import type { AgentFailure } from "@hermes-loop/core/plugin/agent.ts"
import * as Schema from "effect/Schema"
import { tail } from "../exit.ts"
import { apiFailure, billingFailure, retryTime } from "../failures.ts"
import {
  called,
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

const Problem = maybe(Schema.Struct({ type: maybe(Schema.String), message: maybe(Schema.String) }))

const Event = Schema.Union([
  Schema.Struct({ type: Schema.Literal("init"), session_id: Schema.String }),
  /** From the session's files, which hold an answer again after each change to it. */
  Schema.Struct({ type: Schema.Literal("gemini"), id: Schema.String, tokens: Schema.Struct({ total: Schema.Finite }) }),
  Schema.Struct({ type: Schema.Literal("message"), role: Schema.Literal("assistant"), content: Schema.String }),
  Schema.Struct({
    type: Schema.Literal("tool_use"),
    tool_id: Schema.String,
    tool_name: Schema.String,
    parameters: maybe(Schema.Unknown),
  }),
  Schema.Struct({ type: Schema.Literal("tool_result"), tool_id: Schema.String, error: Problem }),
  Schema.Struct({ type: Schema.Literal("error"), message: Schema.String }),
  Schema.Struct({
    type: Schema.Literal("result"),
    status: Schema.String,
    error: Problem,
    stats: maybe(Schema.Struct({ total_tokens: maybe(Schema.Finite) })),
  }),
])

interface State extends Transcript {
  /** The latest answers whose tokens are counted. */
  readonly counted: readonly string[]
  readonly notice?: string
  readonly error?: string
}

const DENIALS = ["policy_violation", "tool_not_registered", "path_not_in_workspace"]
const DENIAL = /requires user confirmation|^Path not in workspace|outside the allowed workspace/

const apply = (state: State, event: typeof Event.Type): State => {
  switch (event.type) {
    case "init":
      return { ...state, session: event.session_id }
    case "gemini":
      return state.ended || state.counted.includes(event.id)
        ? state
        : {
            ...state,
            counted: [...state.counted.slice(-255), event.id],
            usage: { tokens: sum([state.usage.tokens, event.tokens.total]) },
          }
    case "message":
      return said(state, event.content)
    case "tool_use": {
      const [tool, target] = [event.tool_name, targetOf(event.parameters)]
      return used(called(state, { id: event.tool_id, tool, shell: tool === "run_shell_command", target }), tool, target)
    }
    case "tool_result":
      return DENIALS.includes(event.error?.type ?? "") || DENIAL.test(event.error?.message ?? "")
        ? refused(
            state,
            state.calls.findLast(({ id }) => id === event.tool_id),
          )
        : state
    case "error":
      return { ...state, notice: event.message }
    case "result":
      return {
        ...state,
        ended: true,
        usage: { tokens: event.stats?.total_tokens || state.usage.tokens },
        error: event.status === "success" ? undefined : (event.error?.message ?? state.notice ?? "gemini failed."),
      }
  }
}

/** On an API failure it exits with the HTTP status, of which an exit status keeps one byte. */
const HTTP_STATUSES = [400, 401, 402, 403, 404, 408, 429, 500, 502, 503, 504]

const failure = ({ error: message }: State, exit: Exit): AgentFailure | undefined => {
  const { exitCode, stderr, at, say } = exit
  const remedy = { 41: say.login.gemini, 44: say.geminiSandbox, 52: say.geminiSettings, 55: say.geminiTrust }[exitCode]
  if (remedy) return { kind: "fatal", message: message ?? tail(stderr), remedy }
  if (message === undefined) return undefined
  const status = HTTP_STATUSES.find((code) => code % 256 === exitCode)
  if (/spend(ing)? cap|billing account|prepayment credits/i.test(message) || /INSUFFICIENT_\w*CREDITS/.test(stderr))
    return billingFailure(message, say)
  // The account has no quota for this model at all, so no wait would help.
  if (/limit: 0(?![\d.]\d|\d)/.test(message)) return { kind: "fatal", message, remedy: say.model }
  // Google answers a wrong key with 400.
  if (status === 400 && /API[ _]key/i.test(message)) return { kind: "fatal", message, remedy: say.login.gemini }
  // The event has no error class or reason. The uncaught error on stderr does.
  if (/MODEL_CAPACITY_EX/.test(message + stderr) || /fetch failed|No capacity available/.test(message))
    return { kind: "overload", message, resetsAt: retryTime(message, at) }
  if (status === 429 && (/\bTerminalQuotaError\b/.test(stderr) || /daily quota/.test(message)))
    return { kind: "limit", message, resetsAt: retryTime(message, at) }
  return apiFailure(status, message, "gemini", exit)
}

export const reader: Reader<State> = { start: { ...EMPTY, counted: [] }, read: onEvents(Event, apply), failure }
