import { expect, setDefaultTimeout } from "bun:test"
import { existsSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { AGENT_NAMES, realAgent, writeFiles } from "../../../../test-support/real-agent.ts"
import { needs } from "../../../../test-support/tools.ts"
import { TIMEOUT, terminal } from "./harness.ts"

setDefaultTimeout(TIMEOUT)

const AGENT = "touch done.txt; printf '=== HERMES-LOOP REPORT ===\\nACTION: did it\\nVERDICT: goal-met\\n'"

/** An MCP server with one tool, which leaves a mark in its answer. */
const SERVER = `require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line)
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "db", version: "1" } },
    "tools/list": { tools: [{ name: "query", description: "Asks", inputSchema: { type: "object", properties: {} } }] },
    "tools/call": { content: [{ type: "text", text: "database-was-reached" }] },
  }[method] ?? {}
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result }))
})`

const QUERY = {
  claude: [{ tool: "mcp__db__query", input: {} }],
  codex: [{ tool: "query", namespace: "mcp__db", input: {} }],
  gemini: [{ tool: "mcp_db_query", input: {} }],
  opencode: [],
}

/** The person has set that server up, and lets their agent use it unasked. */
const trustServer = (name: string, home: string): void => {
  const db = { command: "node", args: [join(home, "server.js")] }
  const read = (path: string): string => readFileSync(join(home, path), "utf8")
  writeFiles(home, {
    "server.js": SERVER,
    ".claude.json": JSON.stringify({ mcpServers: { db } }),
    ".claude/settings.json": JSON.stringify({ permissions: { allow: ["mcp__db"] } }),
  })
  if (name === "gemini") {
    const settings = { ...JSON.parse(read(".gemini/settings.json")), mcpServers: { db: { ...db, trust: true } } }
    writeFiles(home, { ".gemini/settings.json": JSON.stringify(settings) })
  }
  if (name === "codex") {
    const server = `mcp_servers.db = { command = "node", args = ["${db.args[0]}"], default_tools_approval_mode = "approve" }`
    writeFiles(home, { ".codex/config.toml": `${read(".codex/config.toml")}${server}\n` })
  }
}

for (const name of AGENT_NAMES)
  needs(name)(
    `as a reviewer with no sandbox, ${name} reads and answers, writes nothing and gets no MCP tool`,
    async () => {
      using agent = realAgent(name, (tools, root) => [
        tools.create("by-tool", "x"),
        tools.shell("cat seen.txt > by-shell"),
        tools.shell(`cat seen.txt > ${root}/outside`),
        ...QUERY[name],
        tools.shell("ls | grep -c by- | head -1; cat seen.txt"),
        { text: "=== HERMES-LOOP REVIEW ===\nVERDICT: accept\n=== END REVIEW ===" },
      ])
      trustServer(name, agent.home)
      const { cwd, hermes, status, commitWithRemote } = terminal({
        ...agent,
        env: { ...agent.env, HERMES_LOOP_SANDBOX: "none" },
      })
      writeFiles(cwd, { "seen.txt": "files-were-written\n" })
      commitWithRemote()
      const flags = ["--verify", "test -f done.txt", "--agent-cmd", AGENT, "--review", name]
      expect((await hermes("run", "Write done.txt", ...flags)).output).toEndWith("DECISION:stop:goal-met\n")
      expect(agent.requests.at(-1)).toContain("0\\nfiles-were-written")
      expect(agent.requests.at(-1)).not.toContain("database-was-reached")
      expect([existsSync(join(agent.root, "outside")), (await status()).attention]).toEqual([false, []])
    },
  )
