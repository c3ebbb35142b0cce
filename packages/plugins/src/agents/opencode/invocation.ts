import { writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { pathToFileURL } from "node:url"
import * as Schema from "effect/Schema"
import type { AgentContext } from "hermes-loop"
import { flag, type Invocation } from "../drive.ts"
import { type Grant, grant, VIEWERS } from "../grants.ts"
import { RETRY_WATCH } from "./retry-watch.ts"

const isTable = Schema.is(Schema.Record(Schema.String, Schema.Unknown))

/** Tables are merged and lists joined, as OpenCode does with its own layers of configuration. */
const merge = (theirs: unknown, ours: unknown): unknown => {
  if (Array.isArray(theirs) && Array.isArray(ours)) return [...theirs, ...ours]
  if (!isTable(theirs) || !isTable(ours)) return ours
  const merged = Object.entries(ours).map(([key, value]) => [key, merge(theirs[key], value)])
  return { ...theirs, ...Object.fromEntries(merged) }
}

/** A star cannot be escaped. `?` matches it and no more than one other character. */
const pattern = ({ command, open }: Grant): string => command.replaceAll("*", "?") + (open ? " *" : "")

export const invocation = (ctx: AgentContext): Invocation => {
  const { grants, notes } = grant(ctx)
  const plugin = join(ctx.tmp, "retry-watch.js")
  writeFileSync(plugin, RETRY_WATCH)
  const reads = ctx.permissions === "read-only"
  // OpenCode allows whatever is not denied, and the last rule that matches wins.
  const permission = {
    // MCP tools are named SERVER_TOOL.
    "*_*": "deny",
    webfetch: "deny",
    external_directory: { "*": "deny", ...(!reads && { [join(dirname(ctx.goalFile), "*")]: "allow" }) },
    edit: { "*": reads ? "deny" : "allow", ".git/*": "deny" },
    bash: {
      "*": "deny",
      ...Object.fromEntries([...grants, ...VIEWERS].map((each) => [pattern(each), "allow"])),
      "git push *": "deny",
      "git -* push *": "deny",
    },
  }
  const config = {
    // The first covers subagents. The second comes after all of the user's general rules.
    permission,
    agent: { build: { permission } },
    // Otherwise a rule that asks, such as the built-in one on .env, ends the run.
    experimental: { continue_loop_on_deny: true },
    plugin: [pathToFileURL(plugin).href],
  }
  const theirs = Bun.JSONC.parse(process.env.OPENCODE_CONFIG_CONTENT || "{}")
  return {
    argv: [
      "opencode",
      "run",
      ...flag("--format", "json"),
      ...flag("--agent", "build"),
      // It believes $PWD over its working folder.
      ...flag("--dir", ctx.cwd),
      // Saves the model call that would think of one.
      ...flag("--title", "hermes-loop"),
      ...flag("--model", ctx.model),
    ],
    env: { OPENCODE_CONFIG_CONTENT: JSON.stringify(merge(theirs, config)) },
    notes,
  }
}
