/** Codex's events leave out sub-agents' tokens, those of a turn that does not complete, and denials. Its log has them all. */
import * as Schema from "effect/Schema"
import { forbade, jsonDecoder, sum, type Transcript } from "../stream.ts"

export const LOG_FILTER = "error,codex_otel.log_only=info"

export interface Logged extends Transcript {
  readonly loggedTokens: number
  /** The ids of the latest calls that the sandbox stopped. */
  readonly stopped: readonly string[]
  /** The start of a tool's result that is still being printed. It holds the tool's output, which may look like anything. */
  readonly result?: string | undefined
}

const EVENT = /^\S+ +INFO .*?codex_otel\.log_only: .*?event\.name="codex\.(\w+)"/
const MOST_KEPT = 8000

const field = (text: string, name: string): string | undefined => new RegExp(` ${name}=(\\S+)`).exec(text)?.[1]

const decodeArguments = jsonDecoder(Schema.Struct({ cmd: Schema.String }))

const onResult = <State extends Logged>(state: State, text: string): State => {
  const rejected = field(text, "success") === "false" && / output=.*\brejected\b/i.test(text)
  // Codex tells of the sandbox's refusal only if it comes at once.
  const readOnly = /^Process exited with code [1-9].*(Read-only file system|EROFS)/ms.test(text)
  if (!rejected && !readOnly && !state.stopped.includes(field(text, "call_id") ?? "")) return state
  const file = /^\*\*\* (?:Add|Update|Delete) File: (.*)/m.exec(text)?.[1]
  const command = decodeArguments(/ arguments=(\{.*?\}) output=/.exec(text)?.[1] ?? "")?.cmd
  return forbade(state, command ?? (file ? `Edit ${file}` : field(text, "tool_name")))
}

export const readLog = <State extends Logged>(state: State, line: string): State => {
  const event = state.result === undefined ? EVENT.exec(line)?.[1] : "tool_result"
  if (event === "tool_result") {
    const result = `${state.result ?? ""}${line}\n`.slice(0, MOST_KEPT)
    return line.includes(" mcp_server_origin=")
      ? onResult({ ...state, result: undefined }, result)
      : { ...state, result }
  }
  if (event === "sandbox_outcome" && field(line, "outcome") === "denied")
    return { ...state, stopped: [...state.stopped.slice(-63), field(line, "call_id") ?? ""] }
  if (event === undefined) return { ...state, stderr: `${state.stderr ?? ""}${line}\n`.slice(-MOST_KEPT) }

  // Cached tokens are part of the input, and reasoning tokens of the output.
  const tokens = sum(["input", "output"].map((kind) => Number(field(line, `${kind}_token_count`)) || 0))
  if (event !== "sse_event" && event !== "websocket_event") return state
  const loggedTokens = state.loggedTokens + tokens
  return tokens === 0
    ? state
    : { ...state, loggedTokens, usage: { tokens: Math.max(loggedTokens, state.usage.tokens ?? 0) } }
}
