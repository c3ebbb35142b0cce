/** Has Codex put each shell line to hook.ts, for one call and with no change to the person's settings. */
import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import type { AgentContext } from "@hermes-loop/core/plugin/agent.ts"
import * as Schema from "effect/Schema"
import { flag, type Invocation } from "../drive.ts"
import { grant } from "../grants.ts"
import { hookCommand } from "../policy/hook-command.ts"
import { jsonDecoder, maybe } from "../stream.ts"

export interface Judging extends Required<Pick<Invocation, "notes" | "poll">> {
  readonly flags: readonly string[]
}

const Hook = Schema.Struct({
  key: Schema.String,
  currentHash: Schema.String,
  enabled: Schema.Boolean,
  command: maybe(Schema.String),
})
type Hook = typeof Hook.Type

const decodeAnswer = jsonDecoder(Schema.Struct({ id: Schema.Literal("hooks") }))
const decodeHooks = jsonDecoder(
  Schema.Struct({ result: Schema.Struct({ data: Schema.Array(Schema.Struct({ hooks: Schema.Array(Hook) })) }) }),
)

const LONGEST_WAIT_MS = 30_000

/** The hooks that Codex has with these flags. None, if it is too old to tell. */
const hooksWith = async (ctx: AgentContext, flags: readonly string[]): Promise<readonly Hook[]> => {
  const answer = Promise.withResolvers<string>()
  const onLine = (line: string): void => decodeAnswer(line) && answer.resolve(line)
  const server = ctx.spawn(["codex", "app-server", ...flags], { onLine })
  const requests = [
    { id: "start", method: "initialize", params: { clientInfo: { name: "hermes-loop", version: "1" } } },
    { method: "initialized" },
    { id: "hooks", method: "hooks/list", params: { cwds: [ctx.cwd] } },
  ]
  const input = new TextEncoder().encode(requests.map((request) => `${JSON.stringify(request)}\n`).join(""))
  // The write fails if it has ended already, and inside a sandbox with no network. No answer will come then.
  server.stdin.getWriter().write(input).catch(server.stop)
  const timer = setTimeout(server.stop, LONGEST_WAIT_MS)
  const line = await Promise.race([answer.promise, server.exited.then(() => "")]).finally(() => clearTimeout(timer))
  await server.stop()
  return decodeHooks(line)?.result.data.flatMap(({ hooks }) => hooks) ?? []
}

/** Gives the lines that a file has gained since the last time. */
const following = (file: string): (() => string[]) => {
  let seen = 0
  writeFileSync(file, "")
  return () => {
    const added = readFileSync(file, "utf8").split("\n").slice(seen, -1)
    seen += added.length
    return added
  }
}

/** Undefined if this Codex would not run the hook: it is too old, or hooks are turned off. */
export const judging = async (ctx: AgentContext): Promise<Judging | undefined> => {
  const { limits, notes } = grant(ctx, () => false)
  const refusals = join(ctx.tmp, "refusals.jsonl")
  // Its models also edit through the shell.
  const withEdits = { ...limits, grants: [...limits.grants, "apply_patch *"] }
  // Only status 2 stops a command, so a hook that breaks must end with it too.
  const command = `${hookCommand(ctx, join(import.meta.dir, "hook.ts"), withEdits, refusals)} || exit 2`
  const handler = `{type="command",command=${JSON.stringify(command)}}`
  // Only the worker gets the person's MCP servers. Where all is read-only, the sandbox is enough for the shell.
  const tools = [...(ctx.permissions === "read-only" ? [] : ["^Bash$"]), ...(ctx.goalFile ? [] : ["^mcp__"])]
  const hook = flag("--config", `hooks.PreToolUse=[{matcher="${tools.join("|")}",hooks=[${handler}]}]`)
  const listed = (await hooksWith(ctx, hook)).find((one) => one.command === command && one.enabled)
  if (!listed) return undefined
  // Codex skips a hook until its hash is trusted. This trusts the loop's own, and no other.
  const trust = `hooks.state={${JSON.stringify(listed.key)}={trusted_hash=${JSON.stringify(listed.currentHash)}}}`
  return { flags: [...hook, ...flag("--config", trust)], notes, poll: following(refusals) }
}
