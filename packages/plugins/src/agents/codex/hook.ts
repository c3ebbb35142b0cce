/**
 * Codex runs this program before each shell command, and refuses the command if it fails. It gets the file that holds
 * the limits, and one to note refusals in, since Codex's events leave them out. It loads no Effect, to start quickly.
 */
import { appendFileSync } from "node:fs"
import type { HookSettings } from "../policy/hook-command.ts"
import { judgeLine } from "../policy/judge.ts"

const [settings = "", refusals = ""] = process.argv.slice(2)
const { limits, reason }: HookSettings = await Bun.file(settings).json()
const { tool_name: tool, tool_input: input, cwd } = await Bun.stdin.json()
const command = String(tool === "Bash" ? input.command : tool)
if (judgeLine(limits, command, typeof cwd === "string" ? cwd : undefined) !== "allowed") {
  appendFileSync(refusals, `${JSON.stringify({ type: "refused", command })}\n`)
  console.error(reason)
  process.exitCode = 1
}
