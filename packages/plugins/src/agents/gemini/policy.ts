/** The grants as Gemini CLI's rules. Its patterns are matched against the command as a JSON string, and cannot look ahead. */
import type { AgentContext } from "hermes-loop"
import { FILE_COMMANDS, type Grant } from "../grants.ts"

type Rule = Readonly<Record<string, string | number | boolean | readonly string[]>>

const SHELL = "run_shell_command"

const literal = (text: string): string =>
  JSON.stringify(text)
    .slice(1, -1)
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")

/** A word that names nothing outside the project or the loop's own files: no `..`, `~`, variable or other root. */
const insideWord = (ctx: AgentContext): string => {
  const not = String.raw`\s"'\\$${"`"}.=;&|<>`
  const roots = [`${literal(ctx.cwd)}/?`, literal(ctx.notesFile), literal(ctx.goalFile)]
  const quote = String.raw`(?:'|\\")?`
  return String.raw`${quote}(?:${roots.join("|")}|[^/~${not}]|\.[^${not}])(?:\.?[^${not}])*${quote}`
}

/** The rest of a line, in which each `>` writes inside the project, to another stream or to nothing. */
const safeRest = (ctx: AgentContext): string => {
  const files = ctx.permissions === "read-only" ? "" : `|${insideWord(ctx)}`
  return String.raw`(?:[^>"\\]|\\.|>>? *(?:&[0-9]|/dev/null${files})(?:[ ;&|]|\\n))*(?:>>? *(?:&[0-9]|/dev/null${files}))?"`
}

/** A rule must match the start of a whole line. Each of the line's commands is then judged by itself. */
const allow = (start: string, rest: Grant["rest"], ctx: AgentContext): Rule => {
  const next = {
    nothing: String.raw`(?: *(?:[;&|]|\\n|<)| [0-9]?>&[0-9]| [0-9]?> */dev/null)`,
    arguments: " ",
    text: "",
  }[rest]
  return {
    toolName: SHELL,
    decision: "allow",
    priority: 2,
    allowRedirection: true,
    commandRegex: `${start}(?:"|${next}${safeRest(ctx)})`,
  }
}

const deny = (toolName: readonly string[], priority: number): Rule => ({ toolName, decision: "deny", priority })

const toToml = (rule: Rule): string =>
  ["[[rule]]", ...Object.entries(rule).map(([key, value]) => `${key} = ${JSON.stringify(value)}`), ""].join("\n")

export const policyOf = (ctx: AgentContext, grants: readonly Grant[]): string => {
  const files = String.raw`(?:${FILE_COMMANDS.join("|")})(?: +(?:${insideWord(ctx)}|\.))+`
  const open = grants.flatMap(({ command, rest }) => (rest === "arguments" ? command : []))
  const rules: Rule[] = [
    ...grants.map(({ command, rest }) => allow(literal(command), rest, ctx)),
    ...(ctx.permissions === "developer" ? [allow(files, "nothing", ctx)] : []),
    // For a `>` inside quotes. With this rule, Gemini CLI itself refuses a real redirection.
    { toolName: SHELL, decision: "allow", priority: 1, commandPrefix: open },
    { toolName: SHELL, decision: "deny", priority: 999, commandRegex: String.raw`git push\b|git -.* push\b` },
    // Leaving plan mode turns on the mode that allows everything.
    deny(["enter_plan_mode", "exit_plan_mode"], 999),
    deny(["web_fetch"], 0),
    ...(ctx.permissions === "read-only" ? [deny(["write_file", "replace"], 999)] : []),
  ]
  return rules.map(toToml).join("\n")
}
