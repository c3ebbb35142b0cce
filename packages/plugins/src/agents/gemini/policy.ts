/**
 * The grants as Gemini CLI's rules. A pattern is matched against the command as a JSON string. It cannot look ahead, and
 * is dropped if any group holds a quantifier, so each below is a repetition of pieces of fixed length.
 */
import type { AgentContext } from "@hermes-loop/core/plugin/agent.ts"
import { FILE_COMMANDS, type Grant } from "../grants.ts"

type Rule = Readonly<Record<string, string | number | boolean | readonly string[]>>

const SHELL = "run_shell_command"

/** By its code, since even an escaped `*` or `?` is taken for a quantifier. */
const literal = (text: string): string =>
  JSON.stringify(text)
    .slice(1, -1)
    .replace(/[\\^$.*+?()[\]{}|]/g, (sign) => `\\x${sign.charCodeAt(0).toString(16)}`)

const QUOTE = String.raw`(|'|\\")`
/** What ends a word, expands, or could begin a `..`. */
const SPECIAL = String.raw`\s"\\$\x60.=;&|<>\x7b`

/** The start of a path that lies in the project or is one of the loop's own files. */
const insideStart = (ctx: AgentContext): string => {
  const roots = [`${ctx.cwd}/`, ctx.notesFile, ctx.goalFile].filter(Boolean).map(literal)
  return String.raw`${QUOTE}(${roots.join("|")}|[^/~'\x28${SPECIAL}]|\.[^${SPECIAL}])`
}

/** The rest of a line, in which each `>` writes inside the project, to another stream or to nothing. */
const safeRest = (ctx: AgentContext): string => {
  const targets = ["&[0-9]", "/dev/null", ...(ctx.permissions === "read-only" ? [] : [insideStart(ctx)])]
  return String.raw`([^>"\\]|\\.|(>|>>)(| )(${targets.join("|")}))*"`
}

/** A file command whose operands all lie in the project. */
const fileCommand = (ctx: AgentContext): string =>
  String.raw`(${FILE_COMMANDS.join("|")})( ${insideStart(ctx)}|(|\.)[^${SPECIAL}]|\\")*(| \.| ${QUOTE}${literal(ctx.cwd)}${QUOTE})`

/** What may stand between a command and the rest of its line. Each of a line's commands is then judged by itself. */
const NEXT = { nothing: String.raw`(| | 2>&1| 2>&1 | 2>/dev/null| 2>/dev/null )([;&|<]|\\n)`, arguments: " ", text: "" }

const allow = (start: string, rest: Grant["rest"], ctx: AgentContext): Rule => ({
  toolName: SHELL,
  decision: "allow",
  priority: 2,
  allowRedirection: true,
  commandRegex: `${start}(| 2>&1| 2>/dev/null)"|${start}${NEXT[rest]}${safeRest(ctx)}`,
})

const denyTools = (toolName: readonly string[], priority: number): Rule => ({ toolName, decision: "deny", priority })

const denyCommand = (commandRegex: string, priority: number): Rule => ({
  toolName: SHELL,
  commandRegex,
  decision: "deny",
  priority,
})

const toToml = (rule: Rule): string =>
  ["[[rule]]", ...Object.entries(rule).map(([key, value]) => `${key} = ${JSON.stringify(value)}`), ""].join("\n")

export const policyOf = (ctx: AgentContext, grants: readonly Grant[]): string => {
  const open = grants.flatMap(({ command, rest }) => (rest === "arguments" ? command : []))
  const rules: Rule[] = [
    ...grants.map(({ command, rest }) => allow(literal(command), rest, ctx)),
    ...(ctx.permissions === "developer" ? [allow(fileCommand(ctx), "nothing", ctx)] : []),
    // For a `>` inside quotes. Under this rule Gemini CLI itself refuses a real redirection.
    { toolName: SHELL, decision: "allow", priority: 1, commandPrefix: open },
    // A redirection that climbs out again, and `cd` to the home folder.
    denyCommand(String.raw`.*[^=]> *[\w./-]*\.\./|cd"|cd -`, 3),
    denyCommand(String.raw`git push\b|git -.* push\b`, 999),
    // Leaving plan mode turns on the mode that allows everything.
    denyTools(["enter_plan_mode", "exit_plan_mode"], 999),
    denyTools(["web_fetch"], 0),
    ...(ctx.permissions === "read-only" ? [denyTools(["write_file", "replace"], 999)] : []),
  ]
  return rules.map(toToml).join("\n")
}
