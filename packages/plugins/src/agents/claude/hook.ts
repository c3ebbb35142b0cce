/**
 * Claude Code runs this program before each shell command, since its own rules only match text. It gets the file that
 * holds the limits, and loads no Effect, to start quickly. With no answer, the person's own rules decide.
 */
import type { HookSettings } from "../policy/hook-command.ts"
import { judgeLine } from "../policy/judge.ts"

const { limits, reason }: HookSettings = await Bun.file(process.argv[2] ?? "").json()
const { tool_input: input, cwd } = await Bun.stdin.json()
const ruling = judgeLine(limits, String(input.command), typeof cwd === "string" ? cwd : undefined)
const answer =
  ruling === "allowed"
    ? { permissionDecision: "allow" }
    : { permissionDecision: "deny", permissionDecisionReason: reason }
if (ruling !== "ungranted")
  console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: "PreToolUse", ...answer } }))
