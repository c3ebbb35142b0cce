/** A plugin that OpenCode loads for the call. It does what OpenCode's events and rules leave undone. */
import type { Limits } from "../grants.ts"

/** The exit status with which the plugin ends OpenCode: EX_TEMPFAIL. */
export const GAVE_UP = 75
export const REFUSED = "The loop does not allow this command"

const MAX_WAIT_MS = 90_000

export interface PluginSettings {
  readonly limits: Limits
  /** Variables that were set for OpenCode's own start, and are not for the agent's commands. */
  readonly startOnly: readonly string[]
  /** The path of policy/judge.ts. */
  readonly judge: string
}

export const pluginSource = (settings: PluginSettings): string => `
import { writeSync } from "node:fs"
import { judgeLine } from ${JSON.stringify(settings.judge)}

const { limits, startOnly } = ${JSON.stringify(settings)}
for (const name of startOnly) delete process.env[name]

const print = (event) => writeSync(1, JSON.stringify(event) + "\\n")
const subagents = new Set()

export const HermesLoop = async () => ({
  // Its own rules match text, so they give way to the judge.
  config(config) {
    config.permission.bash = config.agent.build.permission.bash = { "*": "allow" }
  },
  "tool.execute.before"({ tool }, { args }) {
    if (tool === "bash" && judgeLine(limits, args.command, args.workdir) !== "allowed") throw new Error("${REFUSED}.")
  },
  event({ event: { type, properties } }) {
    // It prints nothing of what a sub-agent spends or is denied.
    if (type === "session.created" && properties.info.parentID) subagents.add(properties.info.id)
    if (type === "message.part.updated" && subagents.has(properties.part.sessionID)) {
      const { part } = properties
      if (part.type === "step-finish") print({ type: "subagent_step_finish", part })
      if (part.type === "tool" && part.state.status === "error") print({ type: "subagent_tool_use", part })
    }
    // It retries in silence, and sleeps through a usage limit for as long as the provider asks. A long wait is the loop's.
    if (type === "session.status" && properties.status.type === "retry") {
      const { message, next } = properties.status
      print({ type: "retry", message, next })
      if (next - Date.now() > ${MAX_WAIT_MS}) process.exit(${GAVE_UP})
    }
  },
})
`
