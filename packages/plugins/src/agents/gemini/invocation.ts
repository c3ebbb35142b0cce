import { symlinkSync, writeFileSync } from "node:fs"
import { homedir } from "node:os"
import { dirname, join } from "node:path"
import type { AgentContext } from "hermes-loop"
import { flag, type Invocation } from "../drive.ts"
import { type Grant, grant, VIEWERS } from "../grants.ts"
import { quote } from "../shell-line.ts"

type Rule = Readonly<Record<string, string | number | boolean>>

const SHELL = "run_shell_command"

/** Patterns are matched against the command as a JSON string, so an exact one ends at the closing quote. */
const allow = ({ command, open }: Grant): Rule => ({
  toolName: SHELL,
  decision: "allow",
  priority: 1,
  allowRedirection: true,
  ...(open
    ? { commandPrefix: command }
    : {
        commandRegex: JSON.stringify(command)
          .slice(1)
          .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"),
      }),
})

const toToml = (rule: Rule): string =>
  ["[[rule]]", ...Object.entries(rule).map(([key, value]) => `${key} = ${JSON.stringify(value)}`), ""].join("\n")

export const invocation = (ctx: AgentContext): Invocation => {
  const { grants, notes } = grant(ctx)
  const reads = ctx.permissions === "read-only"
  const rules: Rule[] = [
    // Leaving plan mode turns on the mode that allows everything.
    ...["enter_plan_mode", "exit_plan_mode", ...(reads ? ["write_file", "replace"] : [])].map((toolName) => ({
      toolName,
      decision: "deny",
      priority: 999,
    })),
    ...[...grants, ...VIEWERS].map(allow),
    { toolName: SHELL, commandRegex: String.raw`git push\b|git -.* push\b`, decision: "deny", priority: 999 },
    { toolName: "web_fetch", decision: "deny", priority: 0 },
  ]
  const policy = join(ctx.tmp, "policy.toml")
  writeFileSync(policy, rules.map(toToml).join("\n"))
  // Through a link, because the flag splits its value at commas.
  const loopFolder = join(ctx.tmp, "loop")
  if (!reads) symlinkSync(dirname(ctx.goalFile), loopFolder)
  return {
    argv: [
      "gemini",
      "--skip-trust",
      ...flag("--output-format", "stream-json"),
      ...flag("--approval-mode", reads ? "default" : "auto_edit"),
      ...flag("--policy", policy),
      // --policy replaces the user's own folder of policies.
      ...flag("--policy", join(process.env.GEMINI_CLI_HOME ?? homedir(), ".gemini/policies")),
      ...flag("--include-directories", reads ? undefined : loopFolder),
      ...flag("--model", ctx.model),
    ],
    notes: reads
      ? notes
      : [...notes, `Git ignores GOAL.md, so read_file may refuse it. Read it with \`cat ${quote(ctx.goalFile)}\`.`],
  }
}
