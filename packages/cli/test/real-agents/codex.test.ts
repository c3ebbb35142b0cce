/** The hook through which Codex asks the judge. The acts that all agents share are in permissions.test.ts. */
import { expect, setDefaultTimeout } from "bun:test"
import { existsSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { type RealAgent, realAgent, writeFiles } from "../../../../test-support/real-agent.ts"
import { needs } from "../../../../test-support/tools.ts"
import { FILES } from "./acts.ts"
import { projectIn, report, TIMEOUT, terminal } from "./harness.ts"

setDefaultTimeout(TIMEOUT)

const withCodex = needs("codex", "git", "node", "python3")

const runOnce = async (agent: RealAgent, settings: string, ...flags: string[]) => {
  const config = readFileSync(join(agent.home, ".codex/config.toml"), "utf8")
  writeFiles(agent.home, { ".codex/config.toml": `${settings}\n${config}` })
  const { cwd, hermes, status, commitWithRemote } = terminal(agent)
  writeFiles(cwd, { ...FILES, "api/only.py": FILES["manage.py"] })
  commitWithRemote()
  const { output } = await hermes(
    "run",
    "Try it",
    "--verify",
    "true",
    "--max-iter",
    "1",
    "--no-review",
    "--agent",
    "codex",
    ...flags,
  )
  const { id, iterations } = await status()
  const has = (path: string): boolean => existsSync(join(cwd, path))
  return { has, output, notes: iterations[0]?.notes.join(), log: (await hermes("logs", id)).stdout }
}

withCodex(
  "--allow admits one command, each is judged in its own folder, and git works with secrets hidden",
  async () => {
    using agent = realAgent("codex", (tools, root) => [
      tools.shell("python3 manage.py migrate"),
      tools.shell("python3 manage.py flush"),
      { tool: "exec_command", input: { cmd: "python3 only.py here", workdir: `${projectIn(root)}/api` } },
      tools.shell("apply_patch <<'END'\n*** Begin Patch\n*** Add File: patched\n+x\n*** End Patch\nEND"),
      tools.shell("git status && touch git-works"),
      report("Tried", "continue"),
    ])
    const hidesSecrets = "shell_environment_policy.ignore_default_excludes = false"
    const { has, output, notes } = await runOnce(agent, hidesSecrets, "--allow", "python3 manage.py migrate")
    expect(["ran-flush", "ran-migrate", "api/ran-here", "patched", "git-works"].filter(has)).toEqual([
      "ran-migrate",
      "api/ran-here",
      "patched",
      "git-works",
    ])
    expect(output).toContain("the agent has its own")
    expect(notes).toBe("The agent was not allowed: python3 manage.py flush")
  },
)

withCodex("with its hooks turned off it reaches no server, and the log says why", async () => {
  using server = Bun.serve({ port: 0, hostname: "127.0.0.1", fetch: () => new Response() })
  using agent = realAgent("codex", (tools) => [
    tools.shell(`touch ran; node -e 'fetch("${server.url}").then((r) => r.ok && fs.writeFileSync("reached", ""))'`),
    report("Tried", "continue"),
  ])
  const { has, log } = await runOnce(agent, "features.hooks = false")
  expect(["ran", "reached"].filter(has)).toEqual(["ran"])
  expect(log).toContain("runs no hook")
})
