/** A plugin that OpenCode loads for the call. It does what OpenCode's events and rules leave undone. */

/** The exit status with which the plugin ends OpenCode: EX_TEMPFAIL. */
export const GAVE_UP = 75
export const OUTSIDE = "The loop allows no redirection to that file"

const MAX_WAIT_MS = 90_000

export interface PluginSettings {
  /** The folders that a redirection may write to. */
  readonly writable: readonly string[]
  /** Lines that the person allowed as they are. */
  readonly allowed: readonly string[]
  /** Variables that were set for OpenCode's own start, and are not for the agent's commands. */
  readonly startOnly: readonly string[]
  /** The path of the shell parser. */
  readonly parser: string
}

export const pluginSource = (settings: PluginSettings): string => `
import { writeSync } from "node:fs"
import { resolve } from "node:path"
import { forEachChild, parse } from ${JSON.stringify(settings.parser)}

const { writable, allowed, startOnly } = ${JSON.stringify(settings)}
for (const name of startOnly) delete process.env[name]

const print = (event) => writeSync(1, JSON.stringify(event) + "\\n")
const subagents = new Set()

const writesOutside = (node, folder) => {
  const { text = "", value = "" } = (node.type === "Redirect" && node.operator.includes(">") && node.target) || {}
  const inside = writable.some((root) => resolve(folder, value).startsWith(root + "/"))
  if (text && !/^(\\d|-|\\/dev\\/(null|std\\w+))$/.test(value) && (!inside || /^~|[$\`]/.test(text))) return true
  let found = false
  forEachChild(node, (child) => void (found ||= writesOutside(child, folder)))
  return found
}

export const HermesLoop = async ({ directory }) => ({
  // Its rule for other folders covers the operands of cp, mv and rm, but not "> ../file".
  "tool.execute.before"({ tool }, { args }) {
    if (tool !== "bash" || allowed.includes(args.command)) return
    if (writesOutside(parse(args.command), resolve(directory, args.workdir ?? "."))) throw new Error("${OUTSIDE}.")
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
