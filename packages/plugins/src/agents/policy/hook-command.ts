/** How a CLI starts one of the programs that put its shell lines to the judge. */
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import type { AgentContext } from "@hermes-loop/core/plugin/agent.ts"
import { quote } from "../../runners/quote.ts"
import { wordsIn } from "../../words/agents.ts"
import type { Limits } from "../grants.ts"

/** What is in the file that the program gets as its argument. */
export interface HookSettings {
  readonly limits: Limits
  /** What the model is told of a refusal. */
  readonly reason: string
}

export const hookCommand = (ctx: AgentContext, program: string, limits: Limits, ...args: readonly string[]): string => {
  const file = join(ctx.tmp, "limits.json")
  writeFileSync(file, JSON.stringify({ limits, reason: wordsIn(ctx.lang).refused } satisfies HookSettings))
  const bun = [process.execPath, "--no-env-file", "--config=/dev/null", "--no-install"]
  return `BUN_OPTIONS= ${[...bun, program, file, ...args].map(quote).join(" ")}`
}
