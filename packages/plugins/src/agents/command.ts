import type { Agent } from "@hermes-loop/core/plugin/agent.ts"
import { wordsIn } from "../words/agents.ts"
import { cannotStart, withOutput } from "./exit.ts"

/** `--agent-cmd`: any shell command that takes the prompt on stdin. The core reads the claim from its stdout. */
export const command: Agent = {
  name: "command",
  async run(ctx) {
    const env: Record<string, string> = ctx.model ? { HERMES_MODEL: ctx.model } : {}
    const options = { env, stdin: ctx.prompt, onLine: ctx.log, onErrorLine: ctx.log }
    const { exitCode, stdout, stderr } = await ctx.exec(ctx.command ?? "", options)
    if (exitCode === 0) return { message: stdout }
    const say = wordsIn(ctx.lang)
    const message = withOutput(say.exited(say.agentCommand, exitCode), stdout, stderr)
    const neverStarted = cannotStart(exitCode) && stdout.trim() === ""
    return {
      message: stdout,
      failure: neverStarted
        ? { kind: "fatal", message, remedy: say.checkCommand("--agent-cmd") }
        : { kind: "other", message },
    }
  },
}
