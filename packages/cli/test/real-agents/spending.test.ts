/** What the real CLIs leave out of their final figure still counts. */
import { expect, setDefaultTimeout } from "bun:test"
import { type Step, TOKENS_PER_ANSWER } from "../../../../test-support/model-server.ts"
import { type RealAgent, realAgent, writeFiles } from "../../../../test-support/real-agent.ts"
import { needs } from "../../../../test-support/tools.ts"
import { report, TIMEOUT, terminal } from "./harness.ts"

setDefaultTimeout(TIMEOUT)

const RUN = [
  "run",
  "Write done.txt",
  "--verify",
  "test -f done.txt",
  "--allow",
  "sleep",
  "--max-iter",
  "1",
  "--no-review",
  "--agent",
]

const project = (agent: RealAgent) => {
  const user = terminal(agent)
  writeFiles(user.cwd, { "README.md": "A project\n" })
  user.commitWithRemote()
  return user
}

for (const name of ["claude", "codex", "gemini"] as const)
  needs(name)(`a call of ${name} is ended once it passes --max-tokens, and counts`, async () => {
    using agent = realAgent(name, (tools) => [tools.shell("git commit -m no"), tools.shell("sleep 100")])
    const { hermes, status } = project(agent)
    expect((await hermes(...RUN, name, "--max-tokens", "1500")).output).toEndWith("DECISION:stop:budget\n")
    const loop = await status()
    expect(loop.tokens).toBe(2 * TOKENS_PER_ANSWER)
    expect([(loop.costUsd ?? 0) > 0, loop.tokensEstimated]).toEqual([name === "claude", name === "claude"])
    expect(loop.iterations[0]?.notes.join()).toContain("git commit -m no")
  })

const SUBTASK = "Look around for the parent"

const DELEGATING = {
  codex: [
    { tool: "spawn_agent", namespace: "multi_agent_v1", input: { message: SUBTASK } },
    { tool: "exec_command", input: { cmd: "sleep 3" } },
  ],
  opencode: [{ tool: "task", input: { description: "Look", prompt: SUBTASK, subagent_type: "general" } }],
}

for (const name of ["codex", "opencode"] as const)
  needs(name)(`the tokens and the denials of ${name}'s sub-agent count`, async () => {
    using agent = realAgent(name, (tools) => {
      const parent = [...DELEGATING[name], report("Delegated", "continue")]
      const child = [tools.shell("git commit -m by-child"), { text: "Nothing here." }]
      const next: Step = (request) =>
        (request.includes("HERMES-LOOP ITERATION") ? parent : child).shift() ?? { text: "Done." }
      return [next]
    })
    const { hermes, status } = project(agent)
    await hermes(...RUN, name)
    const loop = await status()
    expect(loop.iterations[0]?.notes.join()).toContain("git commit -m by-child")
    expect(loop.tokens).toBe(agent.requests.length * TOKENS_PER_ANSWER)
  })
