import type { Agent } from "hermes-loop"
import { cannotStart, describeExit } from "./exit.ts"

/** `--agent-cmd`: any shell command that takes the prompt on stdin. The core reads the claim from its stdout. */
export const command: Agent = {
  name: "command",
  async run(ctx) {
    const { exitCode, stdout, stderr } = await ctx.exec(ctx.command ?? "", {
      stdin: ctx.prompt,
      onLine: ctx.log,
      onErrorLine: ctx.log,
    })
    if (exitCode === 0) return { message: stdout }
    const message = describeExit("The agent command", exitCode, stdout, stderr)
    const neverStarted = cannotStart(exitCode) && stdout.trim() === ""
    return {
      message: stdout,
      failure: neverStarted
        ? { kind: "fatal", message, remedy: "Check that the program in --agent-cmd is installed and executable." }
        : { kind: "other", message },
    }
  },
}
