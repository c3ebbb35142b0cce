/** Codex's own sandbox says what a command may write, and a hook which commands run. */
import { mkdtempSync, readdirSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import type { AgentContext } from "@hermes-loop/core/plugin/agent.ts"
import { wordsIn } from "../../words/agents.ts"
import { claimJsonSchema } from "../claim.ts"
import { flag, type Invocation } from "../drive.ts"
import { cachesFor } from "../writes.ts"
import { judging } from "./judging.ts"
import { LOG_FILTER } from "./log.ts"

type Access = readonly [path: string, access: "read" | "write"]

const GLOB = /[*?[\]]/

/** `git restore`, `git mv` and `git rm` replace the index, so its folder is writable. The refs, hooks and all else in it are not. */
const indexAccess = async (ctx: AgentContext): Promise<Access[]> => {
  const { exitCode, stdout } = await ctx.exec(["git", "rev-parse", "--absolute-git-dir"])
  if (exitCode !== 0) return []
  const gitDir = stdout.replace(/\n$/, "")
  // Codex takes such a path for a glob and refuses it. Plain `mv` and `rm` do as well, since the loop commits.
  if (GLOB.test(gitDir)) return []
  const others = readdirSync(gitDir).filter((name) => name !== "index" && !name.endsWith(".lock") && !GLOB.test(name))
  return [[gitDir, "write"], ...others.map((name): Access => [join(gitDir, name), "read"])]
}

export const invocation = async (ctx: AgentContext): Promise<Invocation> => {
  const say = wordsIn(ctx.lang)
  const schema = join(ctx.tmp, "claim.json")
  writeFileSync(schema, claimJsonSchema(["action", "verdict", "next", "testChanges", "dispute", "title", "summary"]))
  const scratch = ctx.sandbox?.tmp ?? mkdtempSync(join(ctx.tmp, "scratch"))
  const reads = ctx.permissions === "read-only"
  const access: Access[] = [
    [":root", "read"],
    ...(reads ? [] : [[":workspace_roots", "write"] as const, ...(await indexAccess(ctx))]),
  ]
  const judged = await judging(ctx)
  if (!judged) ctx.log(say.codexHooks)
  // Only commands that the judge has seen get the network.
  const isOnline = judged !== undefined && ctx.permissions === "developer"
  // With the network off, the sandbox also forbids the sockets through which Node talks to a child. Behind the proxy,
  // which is given no host to let through, commands get a loopback of their own and still reach nothing.
  const proxied = !isOnline && ctx.permissions === "developer"
  const filesystem = access.map(([path, mode]) => `${JSON.stringify(path)}="${mode}"`).join(",")
  return {
    argv: [
      "codex",
      "exec",
      "--json",
      "--ephemeral",
      "--skip-git-repo-check",
      ...(ctx.goalFile ? ["--output-schema", schema, "--add-dir", dirname(ctx.goalFile)] : []),
      ...(reads ? [] : [scratch, ...ctx.writable, ...cachesFor(ctx.cwd)].flatMap((folder) => ["--add-dir", folder])),
      ...flag("--config", 'approval_policy="never"'),
      ...flag("--config", 'default_permissions="hermes-loop"'),
      ...flag(
        "--config",
        `permissions.hermes-loop={filesystem={${filesystem}},network={enabled=${isOnline || proxied}}}`,
      ),
      // Unlike --config, this flag fails on a Codex that lacks the feature, where the network would be open.
      ...flag("--enable", proxied ? "network_proxy" : undefined),
      ...(judged?.flags ?? []),
      // The log's filter is not for the project's own programs.
      ...flag("--config", `shell_environment_policy.set.RUST_LOG=${JSON.stringify(process.env.RUST_LOG ?? "")}`),
      // Otherwise it waits for the network for ever.
      ...flag("--config", "features.unbounded_connection_retries=false"),
      ...flag("--model", ctx.model),
      "-",
    ],
    // Go does not build without a cache that it can write.
    env: { TMPDIR: scratch, GOCACHE: join(scratch, "go-build"), RUST_LOG: LOG_FILTER },
    notes: reads ? [] : [...(judged?.notes ?? [say.sandbox]), say.forcedRemoval],
    poll: judged?.poll,
  }
}
