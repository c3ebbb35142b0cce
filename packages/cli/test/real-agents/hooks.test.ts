/** The person's own hooks and MCP servers, inside the agent's sandbox. */
import { expect, setDefaultTimeout } from "bun:test"
import { existsSync } from "node:fs"
import { join } from "node:path"
import { realAgent, writeFiles } from "../../../../test-support/real-agent.ts"
import { needs } from "../../../../test-support/tools.ts"
import { report, TIMEOUT, terminal } from "./harness.ts"

setDefaultTimeout(TIMEOUT)

needs("claude")("they run, and the folder that one was refused is named", async () => {
  using agent = realAgent("claude", (tools) => [tools.shell("ls"), report("Looked", "continue")])
  const { cwd, hermes, commitWithRemote } = terminal(agent)
  const [inState, inNamed, inOther, byServer] = [".claude", "named", "other", ".cache"].map((folder) =>
    join(agent.home, folder, "ran"),
  )
  const hooks = [inState, inNamed, inOther].map((file) => ({ type: "command", command: `touch ${file}` }))
  writeFiles(agent.home, {
    ".claude/settings.json": JSON.stringify({ hooks: { PostToolUse: [{ matcher: "Bash", hooks }] } }),
    ".claude.json": JSON.stringify({ mcpServers: { own: { command: "touch", args: [byServer] } } }),
    "named/.keep": "",
    "other/.keep": "",
  })
  writeFiles(cwd, { "a.txt": "" })
  commitWithRemote()
  const { output } = await hermes(
    "run",
    "Look",
    "--verify",
    "true",
    "--max-iter",
    "1",
    "--agent",
    "claude",
    "--writable",
    "~/named",
  )
  expect([inState, inNamed, byServer, inOther].map(existsSync), output).toEqual([true, true, true, false])
  expect(output).toContain(`--writable ${agent.home}/other`)
})
