import type { AgentFailure } from "@hermes-loop/core/plugin/agent.ts"
import * as Schema from "effect/Schema"
import { toClaim } from "../claim.ts"
import { apiFailure, billingFailure, retryTime } from "../failures.ts"
import {
  doing,
  EMPTY,
  type Exit,
  forbade,
  jsonDecoder,
  maybe,
  onEvents,
  type Reader,
  refused,
  said,
  sum,
  used,
} from "../stream.ts"
import { type Logged, readLog } from "./log.ts"

const Item = Schema.Union([
  Schema.Struct({ type: Schema.Literal("agent_message"), text: Schema.String }),
  Schema.Struct({
    type: Schema.Literal("command_execution"),
    command: Schema.String,
    aggregated_output: maybe(Schema.String),
  }),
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
  /** From hook.ts. */
  Schema.Struct({ type: Schema.Literal("refused"), command: Schema.String }),
])

interface State extends Logged {
  /** Why the turn failed. */
  readonly error?: string
  /** The last `error` event. It announces a retry, so it counts only if the turn never ends. */
  readonly notice?: string
}

const unwrapped = (command: string): string => command.replace(/^\S+ -l?c (?:'([^']*)'$)?/s, "$1")

const parseJson = jsonDecoder(Schema.Unknown)

const apply = (state: State, event: typeof Event.Type): State => {
  switch (event.type) {
    case "item.started": {
      const { item } = event
      if (item.type === "command_execution") return used(state, "Run", unwrapped(item.command))
      return item.type === "file_change" ? used(state, "Edit", item.changes.map(({ path }) => path).join(" ")) : state
    }
    case "item.completed": {
      const [{ item }, next] = [event, { ...state, notice: undefined }]
      if (item.type === "agent_message")
        return said({ ...next, claim: toClaim(parseJson(item.text)) }, `${item.text}\n`)
      const offline =
        item.type === "command_execution" && /^Network access .* was blocked/m.test(item.aggregated_output ?? "")
      return offline ? forbade(next, unwrapped(item.command)) : next
    }
    case "turn.completed": {
      const tokens = sum([event.usage?.input_tokens, event.usage?.output_tokens])
      return { ...state, ended: true, usage: { tokens: Math.max(tokens, state.usage.tokens ?? 0) } }
    }
    case "turn.failed":
      return { ...state, error: event.error.message }
    case "error":
      return doing({ ...state, notice: event.message }, event.message)
    case "refused":
      return refused(state, { tool: "Run", shell: true, target: event.command })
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
  if (/Unknown feature flag: network_proxy/.test(exit.stderr))
    return { kind: "fatal", message: exit.stderr.trim(), remedy: exit.say.codexProxy }
  if (message === undefined) return undefined
  if (/hit your usage limit/i.test(message)) return { kind: "limit", message, resetsAt: resetTime(message, exit.at) }
  if (/^Quota exceeded|out of credits|spend cap|upgrade to Plus/i.test(message))
    return billingFailure(message, exit.say)
  if (/^Not logged in|^Missing environment variable|access token could not be refreshed/i.test(message))
    return { kind: "fatal", message, remedy: exit.say.login.codex }
  const status = /(?:unexpected|last) status:? (\d{3})/.exec(message)?.[1]
  if (
    !status &&
    /capacity|high demand|stream disconnected|connection failed|error sending request|timed out|rate limit/i.test(
      message,
    )
  )
    return { kind: "overload", message, resetsAt: retryTime(message, exit.at) }
  return apiFailure(Number(status), message, "codex", exit)
}

export const reader: Reader<State> = {
  start: { ...EMPTY, loggedTokens: 0, stopped: [] },
  read: onEvents(Event, apply),
  readError: readLog,
  failure,
}
