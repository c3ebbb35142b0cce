import type { AgentContext } from "hermes-loop"
import { claimJsonSchema } from "../claim.ts"
import { flag, type Invocation } from "../drive.ts"
import { type Grant, grant } from "../grants.ts"

/** Leaves out the web, schedules, remote triggers and worktree switching, some of which ask for no permission. */
const TOOLS = "Bash,Read,Edit,Write,NotebookEdit,Glob,Grep,Task,Skill,ToolSearch"

const rule = (tool: string, pattern: string): string => `${tool}(${pattern.replace(/[\\()]/g, "\\$&")})`

/** `npm test *` also matches `npm test`. Only a rule that holds a star is a pattern, with escapes of its own. */
const bashRule = ({ command, open }: Grant): string => {
  const escaped = command.replace(/[\\*]/g, "\\$&")
  return rule("Bash", open ? `${escaped} *` : command.includes("*") ? escaped : command)
}

export const invocation = (ctx: AgentContext): Invocation => {
  const { grants, notes } = grant(ctx)
  const reads = ctx.permissions === "read-only"
  // Paths are gitignore patterns, and an absolute one starts with two slashes.
  const files = reads ? [] : [ctx.goalFile, ctx.notesFile].map((path) => `/${path.replace(/[\\*?[\]]/g, "\\$&")}`)
  // As settings, because --allowedTools splits its rules at commas and spaces. They add to the user's own.
  const permissions = {
    allow: [...files.flatMap((file) => [rule("Read", file), rule("Edit", file)]), ...grants.map(bashRule)],
    deny: ["Bash(git push *)", "Bash(git -* push)", "Bash(git -* push *)"],
  }
  return {
    argv: [
      "claude",
      "--print",
      "--verbose",
      "--no-session-persistence",
      ...flag("--output-format", "stream-json"),
      ...flag("--json-schema", reads ? undefined : claimJsonSchema(["action", "verdict"])),
      ...flag("--tools", reads ? "Bash,Read,Glob,Grep" : TOOLS),
      ...flag("--permission-mode", reads ? "dontAsk" : "acceptEdits"),
      ...flag("--permission-prompts", "none"),
      ...flag("--settings", JSON.stringify({ permissions })),
      ...flag("--model", ctx.model),
      ...flag("--max-budget-usd", ctx.budget.costUsd),
    ],
    env: {
      // Its ten retries take three minutes, even on a wrong key. The loop has its own backoff.
      CLAUDE_CODE_MAX_RETRIES: "3",
      // A slow check gets ten minutes and is then ended, instead of holding the call open from the background.
      BASH_DEFAULT_TIMEOUT_MS: process.env.BASH_DEFAULT_TIMEOUT_MS ?? "600000",
      CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1",
    },
    notes,
  }
}
