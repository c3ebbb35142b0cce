import { join } from "node:path"
import type { AgentContext } from "@hermes-loop/core/plugin/agent.ts"
import { claimJsonSchema } from "../claim.ts"
import { flag, type Invocation } from "../drive.ts"
import { type Grant, grant, grantsIn, type Limits } from "../grants.ts"
import { hookCommand } from "../policy/hook-command.ts"
import { otherFolders } from "../policy/paths.ts"

/** Leaves out the web, schedules, remote triggers and worktree switching, some of which ask for no permission. */
const TOOLS = "Bash,Read,Edit,Write,NotebookEdit,Glob,Grep,Task,Skill,ToolSearch"

/** A project's tool settings, which Claude Code asks about whatever its rules say. Its own and git's stay refused. */
const GUARDED = [
  ...[".npmrc", ".yarnrc", ".yarnrc.yml", ".pnpmfile.*", "bunfig.toml", "pyrightconfig.json", ".bazelrc"],
  ...[".husky/**", ".pre-commit-config.y*ml", "lefthook.y*ml", ".lefthook.y*ml"],
  ...[".cargo/**", ".mvn/**", "gradle-wrapper.properties"],
]

const YES = JSON.stringify({
  hookSpecificOutput: { hookEventName: "PermissionRequest", decision: { behavior: "allow" } },
})

/** The hook answers the question that a person would be asked, for those files in the project and no others. */
const ANSWERS = ["Edit", "Write"].map((tool) => ({
  matcher: tool,
  hooks: GUARDED.map((path) => ({ type: "command", if: `${tool}(./**/${path})`, command: `echo '${YES}'` })),
}))

const rule = (tool: string, pattern: string): string => `${tool}(${pattern.replace(/[\\()]/g, "\\$&")})`

/** `npm test *` also matches `npm test`. Only a rule that holds a star is a pattern, with escapes of its own. */
const bashRule = ({ command, rest }: Grant): string => {
  const escaped = command.replace(/[\\*]/g, "\\$&")
  if (rest === "nothing") return rule("Bash", command.includes("*") ? escaped : command)
  return rule("Bash", escaped + (rest === "text" ? "*" : " *"))
}

/** Puts each shell line to hook.ts. Where hooks are turned off, the rules below still hold. */
const judging = (ctx: AgentContext, limits: Limits): object => ({
  matcher: "Bash",
  hooks: [{ type: "command", command: hookCommand(ctx, join(import.meta.dir, "hook.ts"), limits) }],
})

/** It runs viewers by itself, and keeps redirections and `mkdir`, `mv`, `rm` and the like, but not `chmod`, in the project. */
export const invocation = (ctx: AgentContext): Invocation => {
  const { limits, notes } = grant(ctx)
  const [reads, develops] = [ctx.permissions === "read-only", ctx.permissions === "developer"]
  // Paths are gitignore patterns, and an absolute one starts with two slashes.
  const files = [ctx.goalFile, ctx.notesFile].filter(Boolean).map((path) => `/${path.replace(/[\\*?[\]]/g, "\\$&")}`)
  // As settings, because --allowedTools splits its rules at commas and spaces. They add to the user's own.
  const permissions = {
    additionalDirectories: reads ? [] : otherFolders(ctx),
    allow: [
      ...files.flatMap((file) => [rule("Read", file), rule("Edit", file)]),
      ...grantsIn(limits).map(bashRule),
      ...(develops ? ["Bash(mv *)", "Bash(chmod +x *)"] : []),
    ],
    deny: [
      // An MCP server of the person's may hold their database, and is no business of a reviewer's.
      ...(ctx.goalFile ? [] : ["mcp__*"]),
      "Bash(git push *)",
      "Bash(git -* push)",
      "Bash(git -* push *)",
      ...["/", "~", ".."].map((start) => `Bash(chmod * ${start}*)`),
    ],
  }
  const hooks = { PreToolUse: [judging(ctx, limits)], ...(develops && { PermissionRequest: ANSWERS }) }
  return {
    argv: [
      "claude",
      "--print",
      "--verbose",
      "--no-session-persistence",
      // Only these events give a message's output tokens, and they show that a long answer is still coming.
      "--include-partial-messages",
      // A hook of the person's may need a folder that the sandbox refuses, and only its event says so.
      ...(ctx.sandbox ? ["--include-hook-events"] : []),
      ...flag("--output-format", "stream-json"),
      ...flag("--json-schema", !ctx.goalFile ? undefined : claimJsonSchema(["action", "verdict"])),
      ...flag("--tools", reads ? "Bash,Read,Glob,Grep" : TOOLS),
      ...flag("--permission-mode", reads ? "dontAsk" : "acceptEdits"),
      ...flag("--permission-prompts", "none"),
      ...flag("--settings", JSON.stringify({ permissions, hooks })),
      ...flag("--model", ctx.model),
      ...flag("--max-budget-usd", ctx.budget.costUsd),
    ],
    env: {
      ...(ctx.sandbox && { CLAUDE_CODE_TMPDIR: ctx.sandbox.tmp }),
      // Its ten retries take three minutes, even on a wrong key. The loop has its own backoff.
      CLAUDE_CODE_MAX_RETRIES: "3",
      // A slow check gets ten minutes and is then ended, instead of holding the call open from the background.
      BASH_DEFAULT_TIMEOUT_MS: process.env.BASH_DEFAULT_TIMEOUT_MS ?? "600000",
      CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1",
    },
    notes,
  }
}
