import type { AgentContext, AgentResult } from "hermes-loop"
import { type Reader, resultOf, type Transcript } from "./stream.ts"

export interface Invocation {
  readonly argv: readonly [program: string, ...args: string[]]
  readonly env?: Readonly<Record<string, string>>
  /** What this CLI's model must know beside the prompt. */
  readonly notes?: readonly string[]
}

const PUSH = /\bgit (?:-.* )?push\b/

/** Runs one agent CLI, passing on its activity and usage as they arrive. */
export const drive = async <State extends Transcript>(
  ctx: AgentContext,
  { argv, env, notes = [] }: Invocation,
  reader: Reader<State>,
): Promise<AgentResult> => {
  let state = reader.start
  const onLine = (line: string): void => {
    const before = state
    state = reader.read(before, line)
    if (state.usage !== before.usage) ctx.spent(state.usage)
    if (state.activity && state.activity !== before.activity) ctx.activity(state.activity)
  }
  const { exitCode, stderr } = await ctx.exec(argv, { env, onLine, stdin: [ctx.prompt, ...notes].join("\n\n") })
  const result = resultOf(argv[0], reader, state, { exitCode, stderr, at: Date.now() })
  // The core turns these into advice. No --allow helps a push, or a check that is allowed already.
  return { ...result, denied: state.denied.filter((command) => !PUSH.test(command) && !ctx.allow.includes(command)) }
}

export const flag = (name: string, value: string | number | undefined): string[] =>
  value === undefined ? [] : [name, String(value)]
