import * as Schema from "effect/Schema"
import type { AgentFailure } from "hermes-loop"
import { tail } from "../exit.ts"
import { billingFailure, httpFailure, LOGIN } from "../failures.ts"
import {
  EMPTY,
  type Exit,
  maybe,
  onEvents,
  type Reader,
  refused,
  said,
  type Transcript,
  targetOf,
  used,
} from "../stream.ts"

const Problem = maybe(Schema.Struct({ type: maybe(Schema.String), message: maybe(Schema.String) }))

const Event = Schema.Union([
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
  /** Shell commands that await their result, which names only the call's id. */
  readonly running: readonly { readonly id: string; readonly command: string | undefined }[]
  readonly notice?: string
  readonly error?: string
}

const DENIALS = ["policy_violation", "tool_not_registered"]

const apply = (state: State, event: typeof Event.Type): State => {
  switch (event.type) {
    case "message":
      return said(state, event.content)
    case "tool_use": {
      const target = targetOf(event.parameters)
      const started = event.tool_name === "run_shell_command" ? [{ id: event.tool_id, command: target }] : []
      return used({ ...state, running: [...state.running, ...started] }, event.tool_name, target)
    }
    case "tool_result": {
      const call = state.running.find(({ id }) => id === event.tool_id)
      const next = { ...state, running: state.running.filter((other) => other !== call) }
      return DENIALS.includes(event.error?.type ?? "") ? refused(next, call?.command) : next
    }
    case "error":
      return { ...state, notice: event.message }
    case "result":
      return {
        ...state,
        ended: true,
        usage: { tokens: event.stats?.total_tokens ?? undefined },
        error: event.status === "success" ? undefined : (event.error?.message ?? state.notice ?? "gemini failed."),
      }
  }
}

const SETUP_REMEDIES: Readonly<Record<number, string>> = {
  41: LOGIN.gemini,
  44: "Mend or turn off the sandbox in Gemini CLI's settings.",
  52: "Mend Gemini CLI's settings.json.",
  55: "Run `gemini` in the project once and trust the folder.",
}

/** On an API failure it exits with the HTTP status, of which an exit status keeps one byte. */
const HTTP_STATUSES = [400, 401, 402, 403, 404, 408, 429, 500, 502, 503, 504]

/** As in "Your quota will reset after 2h3m4s" and "Please retry in 3600.5s". */
const resetTime = (message: string, now: number): number | undefined => {
  const match = /(?:reset after|retry after|retry in) (?=\d)(?:(\d+)h)?(?:(\d+)m(?!s))?(?:(\d+(?:\.\d+)?)s)?/.exec(
    message,
  )
  const [, hours = 0, minutes = 0, seconds = 0] = match ?? []
  const wait = Math.ceil((Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds))
  return wait > 0 ? now + wait * 1000 : undefined
}

const failure = ({ error: message }: State, { exitCode, stderr, at }: Exit): AgentFailure | undefined => {
  const remedy = SETUP_REMEDIES[exitCode]
  if (remedy) return { kind: "fatal", message: message ?? tail(stderr), remedy }
  if (message === undefined) return undefined
  const status = HTTP_STATUSES.find((code) => code % 256 === exitCode)
  if (/spending cap|billing account|prepayment credits/i.test(message)) return billingFailure(message)
  // Google answers a wrong key with 400.
  if (status === 400 && /API[ _]key/i.test(message)) return { kind: "fatal", message, remedy: LOGIN.gemini }
  // The event has no error class. The uncaught error on stderr does.
  if (status === 429 && (/\bTerminalQuotaError\b/.test(stderr) || /daily quota/.test(message)))
    return { kind: "limit", message, resetsAt: resetTime(message, at) }
  if (/fetch failed/.test(message)) return { kind: "overload", message }
  return httpFailure(status, message, LOGIN.gemini)
}

export const reader: Reader<State> = { start: { ...EMPTY, running: [] }, read: onEvents(Event, apply), failure }
