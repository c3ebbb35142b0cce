import { symlinkSync, writeFileSync } from "node:fs"
import { homedir } from "node:os"
import { dirname, join } from "node:path"
import type { AgentContext } from "@hermes-loop/core/plugin/agent.ts"
import { wordsIn } from "../../words/agents.ts"
import { flag, type Invocation } from "../drive.ts"
import { grant } from "../grants.ts"
import { otherFolders } from "../policy/paths.ts"
import { followChat } from "./chat.ts"
import { policyOf } from "./policy.ts"

/** It refuses a command, though allowed, once a flag or a path in it has appeared in a tool's output. */
const mayBeRefused = (line: string): boolean => / -|\//.test(line)

export const invocation = (ctx: AgentContext): Invocation => {
  const { limits, notes } = grant(ctx, mayBeRefused)
  const [say, reads] = [wordsIn(ctx.lang), ctx.permissions === "read-only"]
  const home = join(process.env.GEMINI_CLI_HOME ?? homedir(), ".gemini")
  const policy = join(ctx.tmp, "policy.toml")
  writeFileSync(policy, policyOf(limits))
  const folders = [...(ctx.goalFile ? [dirname(ctx.goalFile)] : []), ...(reads ? [] : otherFolders(ctx))]
  // Through links, because the flag splits its value at commas.
  const links = folders.map((folder, index) => {
    const link = join(ctx.tmp, `folder-${index}`)
    symlinkSync(folder, link)
    return link
  })
  return {
    argv: [
      "gemini",
      "--skip-trust",
      // The prompt comes on stdin. From its own shell tool, as under the skill, it runs only if this flag says it is headless.
      ...flag("--prompt", " "),
      ...flag("--output-format", "stream-json"),
      ...flag("--approval-mode", reads ? "default" : "auto_edit"),
      ...flag("--policy", policy),
      // --policy replaces the user's own folder of policies.
      ...flag("--policy", join(home, "policies")),
      ...links.flatMap((link) => flag("--include-directories", link)),
      ...flag("--model", ctx.model),
    ],
    notes: reads
      ? notes
      : [
          ...notes,
          ...(ctx.goalFile ? [say.ignoredFiles] : []),
          ...(ctx.permissions === "developer" ? [say.snippets, say.buildFiles] : []),
        ],
    poll: followChat(home),
  }
}
