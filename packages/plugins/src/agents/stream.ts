/** What the stream readers share. A reader is pure: it folds a CLI's JSON lines into a state, and that into a result. */

import type { AgentFailure, AgentResult, Claim, Usage } from "@hermes-loop/core/plugin/agent.ts"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { cannotStart, withOutput } from "./exit.ts"
import type { Occasion } from "./failures.ts"

export interface Call {
  readonly id?: string | null | undefined
  readonly tool: string
  readonly shell: boolean
  readonly target: string | undefined
}

export interface Transcript {
  readonly usage: Usage
  /** What the agent is doing now. */
  readonly activity?: string | undefined
  /** What it has said since its last tool call: the report block belongs here. */
  readonly message: string
  readonly claim?: Claim | undefined
  /** Shell commands that it was not allowed to run, and other acts. */
  readonly denied: readonly string[]
  readonly forbidden: readonly string[]
  /** The latest tool calls, since a denial may name only the call's id. */
  readonly calls: readonly Call[]
  readonly session?: string
  /** Where the CLI logs to stderr: what else it printed there. */
  readonly stderr?: string
  /** The stream has reached the event that closes a run. */
  readonly ended: boolean
}

export interface Exit extends Occasion {
  readonly exitCode: number
  readonly stderr: string
}

export interface Reader<State extends Transcript> {
  readonly start: State
  readonly read: (state: State, line: string) => State
  readonly readError?: (state: State, line: string) => State
  /** The failure that the CLI reported, if any. */
  readonly failure: (state: State, exit: Exit) => AgentFailure | undefined
}

export const EMPTY: Transcript = { usage: {}, message: "", denied: [], forbidden: [], calls: [], ended: false }

export const maybe = <S extends Schema.Top>(schema: S) => Schema.optional(Schema.NullOr(schema))

/** Undefined for anything else: CLIs add events with every release, and print the odd line that is not JSON. */
export const jsonDecoder = <A>(schema: Schema.Decoder<A>): ((text: string) => A | undefined) => {
  const decode = Schema.decodeUnknownOption(Schema.fromJsonString(schema))
  return (text) => Option.getOrUndefined(decode(text))
}

export const onEvents = <Event, State>(schema: Schema.Decoder<Event>, apply: (state: State, event: Event) => State) => {
  const decode = jsonDecoder(schema)
  return (state: State, line: string): State => {
    const event = decode(line)
    return event === undefined ? state : apply(state, event)
  }
}

export const sum = (numbers: readonly (number | null | undefined)[]): number =>
  numbers.reduce<number>((total, number) => total + (number ?? 0), 0)

// A call may run for hours, so nothing in a state grows without bound.
const MAX_MESSAGE = 256 * 1024
const MAX_DENIED = 40
const MAX_ACTIVITY = 160

export const said = <State extends Transcript>(state: State, text: string): State => ({
  ...state,
  message: (state.message + text).slice(-MAX_MESSAGE),
})

export const doing = <State extends Transcript>(state: State, text: string): State => {
  const line = text.trim().split("\n", 1)[0] ?? ""
  // Cut between words: half of a secret would get past the masking.
  const activity = line.length > MAX_ACTIVITY ? `${line.slice(0, line.lastIndexOf(" ", MAX_ACTIVITY) + 1)}…` : line
  return { ...state, activity }
}

/** A tool call voids what was said and claimed before it: the agent was not done. */
export const used = <State extends Transcript>(state: State, tool: string, target?: string | null): State =>
  doing({ ...state, message: "", claim: undefined }, `${tool} ${target ?? ""}`)

export const called = <State extends Transcript>(state: State, call: Call): State => ({
  ...state,
  calls: [...state.calls.slice(-63), call],
})

const adding = (acts: readonly string[], act: string | undefined): readonly string[] =>
  !act || acts.includes(act) || acts.length >= MAX_DENIED ? acts : [...acts, act]

export const forbade = <State extends Transcript>(state: State, act: string | undefined): State => ({
  ...state,
  forbidden: adding(state.forbidden, act),
})

export const refused = <State extends Transcript>(state: State, call: Call | undefined): State =>
  call?.shell
    ? { ...state, denied: adding(state.denied, call.target) }
    : forbade(state, call && `${call.tool} ${call.target ?? ""}`.trim())

/** A failure that the CLI did not explain: it could not start, it crashed, or its stream broke off. */
const unexplained = (name: string, ended: boolean, { exitCode, stderr, say }: Exit): AgentFailure | undefined => {
  if (exitCode === 0) return ended ? undefined : { kind: "other", message: say.unfinished(name) }
  const message = withOutput(say.exited(name, exitCode), stderr)
  return cannotStart(exitCode) ? { kind: "fatal", message, remedy: say.install(name) } : { kind: "other", message }
}

export const resultOf = <State extends Transcript>(
  name: string,
  reader: Reader<State>,
  state: State,
  exit: Exit,
): AgentResult => ({
  claim: state.claim,
  message: state.message,
  denied: state.denied,
  forbidden: state.forbidden,
  failure: reader.failure(state, exit) ?? unexplained(name, state.ended, exit),
})

const isRecord = Schema.is(Schema.Record(Schema.String, Schema.Unknown))

/** The command, file, pattern or address of a tool call. Its input is the model's own JSON, so it may have any shape. */
export const targetOf = (input: unknown): string | undefined =>
  isRecord(input)
    ? [input.command, input.file_path, input.filePath, input.pattern, input.url].find(
        (value) => typeof value === "string",
      )
    : undefined
