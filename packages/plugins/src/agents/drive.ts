import type { AgentContext, AgentResult } from "@hermes-loop/core/plugin/agent.ts"
import { wordsIn } from "../words/agents.ts"
import { sortDenials } from "./policy/judge.ts"
import { type Reader, resultOf, type Transcript } from "./stream.ts"

export interface Invocation {
  readonly argv: readonly [program: string, ...args: string[]]
  readonly env?: Readonly<Record<string, string>>
  /** What this CLI's model must know beside the prompt. */
  readonly notes?: readonly string[]
  /** Looks for what the CLI writes elsewhere than to its output, and gives it as lines for the reader. */
  readonly poll?: (transcript: Transcript) => readonly string[]
}

const POLL_MS = 500

export const promptWith = (ctx: AgentContext, notes: readonly string[]): string =>
  notes.length > 0 ? `${ctx.prompt}\n${wordsIn(ctx.lang).permissions}\n\n${notes.join("\n")}\n` : ctx.prompt

/** Passes on what is new in a transcript. */
export const passOn = (ctx: AgentContext, before: Transcript, now: Transcript): void => {
  if (now.usage !== before.usage) ctx.spent(now.usage)
  if (now.activity && now.activity !== before.activity) ctx.activity(now.activity)
  if (before.message && !now.message) ctx.log(before.message.trimEnd())
  if (now.denied !== before.denied || now.forbidden !== before.forbidden) ctx.soFar(sortDenials(ctx, now))
  if (now.message && now.message !== before.message) ctx.soFar({ message: now.message })
}

/** Runs one agent CLI, passing on its activity and usage as they arrive. */
export const drive = async <State extends Transcript>(
  ctx: AgentContext,
  { argv, env, notes = [], poll }: Invocation,
  reader: Reader<State>,
): Promise<AgentResult> => {
  let state = reader.start
  const taking =
    (read: Reader<State>["read"]) =>
    (line: string): void => {
      const before = state
      state = read(before, line)
      passOn(ctx, before, state)
    }
  const onLine = taking(reader.read)
  const onErrorLine = reader.readError && taking(reader.readError)
  const timer = poll && setInterval(() => poll(state).forEach(onLine), POLL_MS)
  const { exitCode, stderr } = await ctx
    .exec(argv, { env, onLine, onErrorLine, stdin: promptWith(ctx, notes) })
    .finally(() => clearInterval(timer))
  poll?.(state).forEach(onLine)
  if (state.message) ctx.log(state.message.trimEnd())
  const exit = { exitCode, stderr: state.stderr ?? stderr, at: Date.now(), say: wordsIn(ctx.lang) }
  return { ...resultOf(argv[0], reader, state, exit), ...sortDenials(ctx, state) }
}

export const flag = (name: string, value: string | number | undefined): string[] =>
  value === undefined ? [] : [name, String(value)]
