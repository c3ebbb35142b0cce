import * as Schema from "effect/Schema"
import type { AgentFailure } from "hermes-loop"
import { toClaim } from "../claim.ts"
import { billingFailure, httpFailure, LOGIN } from "../failures.ts"
import {
  doing,
  EMPTY,
  type Exit,
  jsonDecoder,
  maybe,
  onEvents,
  type Reader,
  said,
  sum,
  type Transcript,
  used,
} from "../stream.ts"

const Item = Schema.Union([
  Schema.Struct({ type: Schema.Literal("agent_message"), text: Schema.String }),
  Schema.Struct({ type: Schema.Literal("command_execution"), command: Schema.String }),
  Schema.Struct({ type: Schema.Literal("file_change"), changes: Schema.Array(Schema.Struct({ path: Schema.String })) }),
])

const Event = Schema.Union([
  Schema.Struct({ type: Schema.Literal("item.started"), item: Item }),
  Schema.Struct({ type: Schema.Literal("item.completed"), item: Item }),
  Schema.Struct({
    type: Schema.Literal("turn.completed"),
    usage: maybe(Schema.Struct({ input_tokens: maybe(Schema.Finite), output_tokens: maybe(Schema.Finite) })),
  }),
  Schema.Struct({ type: Schema.Literal("turn.failed"), error: Schema.Struct({ message: Schema.String }) }),
  Schema.Struct({ type: Schema.Literal("error"), message: Schema.String }),
])

interface State extends Transcript {
  /** Why the turn failed. */
  readonly error?: string
  /** The last `error` event. It announces a retry, so it counts only if the turn never ends. */
  readonly notice?: string
}

const parseJson = jsonDecoder(Schema.Unknown)

const apply = (state: State, event: typeof Event.Type): State => {
  switch (event.type) {
    case "item.started": {
      const { item } = event
      if (item.type === "command_execution") return used(state, "Run", item.command.replace(/^\S+ -l?c /, ""))
      return item.type === "file_change" ? used(state, "Edit", item.changes.map(({ path }) => path).join(" ")) : state
    }
    case "item.completed":
      return event.item.type === "agent_message"
        ? said({ ...state, claim: toClaim(parseJson(event.item.text)), notice: undefined }, `${event.item.text}\n`)
        : { ...state, notice: undefined }
    case "turn.completed": {
      // Cached tokens are part of the input, and reasoning tokens of the output.
      const tokens = sum([state.usage.tokens, event.usage?.input_tokens, event.usage?.output_tokens])
      return { ...state, ended: true, usage: { tokens } }
    }
    case "turn.failed":
      return { ...state, error: event.error.message }
    case "error":
      return doing({ ...state, notice: event.message }, event.message)
  }
}

/** Codex gives the reset in local time and to the minute: "6:24 AM" today, else "Jan 3rd, 2027 6:24 AM". */
const resetTime = (message: string, now: number): number | undefined => {
  const match = /try again at (?:(\w{3} \d+)(?:st|nd|rd|th)(, \d{4}) )?(\d+:\d\d [AP]M)/i.exec(message)
  if (!match) return undefined
  const [, day, year, clock] = match
  const minute = Date.parse(`${day ? day + year : new Date(now).toDateString()} ${clock}`)
  return Number.isNaN(minute) ? undefined : minute + 60_000
}

/** Codex reports a failure as a sentence of its own and nothing else, so that sentence is all there is to read. */
const failure = ({ error, notice, ended }: State, exit: Exit): AgentFailure | undefined => {
  const message = error ?? (ended ? undefined : notice)
  if (message === undefined) return undefined
  if (/hit your usage limit/i.test(message)) return { kind: "limit", message, resetsAt: resetTime(message, exit.at) }
  if (/^Quota exceeded|out of credits|spend cap|upgrade to Plus/i.test(message)) return billingFailure(message)
  if (/^Not logged in|^Missing environment variable|access token could not be refreshed/i.test(message))
    return { kind: "fatal", message, remedy: LOGIN.codex }
  const status = /(?:unexpected|last) status:? (\d{3})/.exec(message)?.[1]
  if (status) return httpFailure(Number(status), message, LOGIN.codex)
  const passing = /capacity|high demand|stream disconnected|connection failed|error sending request|timed out/i
  return { kind: passing.test(message) ? "overload" : "other", message }
}

export const reader: Reader<State> = { start: EMPTY, read: onEvents(Event, apply), failure }
