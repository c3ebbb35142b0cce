import { realpathSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { pathToFileURL } from "node:url"
import type { AgentContext } from "@hermes-loop/core/plugin/agent.ts"
import * as Schema from "effect/Schema"
import { flag, type Invocation } from "../drive.ts"
import { type Grant, grant, grantsIn, viewersOf } from "../grants.ts"
import { otherFolders } from "../policy/paths.ts"
import { pluginSource } from "./plugin.ts"

const isTable = Schema.is(Schema.Record(Schema.String, Schema.Unknown))

/** Tables are merged and lists joined, as OpenCode does with its own layers of configuration. */
const merge = (theirs: unknown, ours: unknown): unknown => {
  if (Array.isArray(theirs) && Array.isArray(ours)) return [...theirs, ...ours]
  if (!isTable(theirs) || !isTable(ours)) return ours
  const merged = Object.entries(ours).map(([key, value]) => [key, merge(theirs[key], value)])
  return { ...theirs, ...Object.fromEntries(merged) }
}

/** A star cannot be escaped. `?` matches it and no more than one other character. */
const pattern = ({ command, rest }: Grant): string =>
  command.replaceAll("*", "?") + { nothing: "", arguments: " *", text: "*" }[rest]

/** It matches a command together with its redirections, which the plugin judges. */
const patternsOf = (one: Grant): string[] =>
  one.rest === "nothing" ? ["", " 2>&1", " <<*"].map((end) => pattern(one) + end) : [pattern(one)]

const allowing = (patterns: readonly string[]): Record<string, string> =>
  Object.fromEntries(patterns.map((one) => [one, "allow"]))

/** Before it loads any plugin it installs a package of its own, and with no registry in reach retries that for 70 s. */
const QUICK_INSTALL = { npm_config_fetch_retries: "0", npm_config_fetch_timeout: "5000" }

export const invocation = (ctx: AgentContext): Invocation => {
  const { limits, notes } = grant(ctx)
  const reads = ctx.permissions === "read-only"
  // Its prompt tells the model to use this folder.
  const temporary = [tmpdir(), realpathSync(tmpdir())].map((folder) => join(folder, "opencode"))
  const elsewhere = [...temporary, ...otherFolders(ctx), ...(ctx.goalFile ? [dirname(ctx.goalFile)] : [])]
  const startOnly = Object.entries(QUICK_INSTALL).filter(([name]) => !(name in process.env))
  const plugin = join(ctx.tmp, "hermes-loop.js")
  writeFileSync(
    plugin,
    pluginSource({
      limits: { ...limits, writable: [...limits.writable, ...(ctx.sandbox ? [] : temporary)] },
      startOnly: startOnly.map(([name]) => name),
      judge: join(import.meta.dir, "../policy/judge.ts"),
    }),
  )
  const commands = [...grantsIn(limits), ...viewersOf(ctx)].flatMap(patternsOf)
  // OpenCode allows whatever is not denied, and the last rule that matches wins.
  const permission = {
    // MCP tools are named SERVER_TOOL.
    "*_*": "deny",
    webfetch: "deny",
    external_directory: { "*": "deny", ...allowing(elsewhere.map((folder) => join(folder, "*"))) },
    edit: { "*": reads ? "deny" : "allow", ".git/*": "deny" },
    // These hold only if the plugin is not loaded. It judges each line itself.
    bash: {
      "*": "deny",
      ...allowing(commands),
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
      "--print-logs",
      ...flag("--log-level", "ERROR"),
      ...flag("--agent", "build"),
      // It believes $PWD over its working folder.
      ...flag("--dir", ctx.cwd),
      // Saves the model call that would think of one.
      ...flag("--title", "hermes-loop"),
      ...flag("--model", ctx.model),
    ],
    env: { ...Object.fromEntries(startOnly), OPENCODE_CONFIG_CONTENT: JSON.stringify(merge(theirs, config)) },
    notes,
  }
}
