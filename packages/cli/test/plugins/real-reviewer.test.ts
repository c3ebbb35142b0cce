/** Each real agent CLI as its own reviewer, against a scripted model. */
import { expect, setDefaultTimeout } from "bun:test"
import { existsSync } from "node:fs"
import { join } from "node:path"
import { TOKENS_PER_ANSWER } from "../../../../test-support/model-server.ts"
import { AGENT_NAMES, realAgent, writeFiles } from "../../../../test-support/real-agent.ts"
import { needs } from "../../../../test-support/tools.ts"
import { answer } from "../goal/support.ts"
import { projectIn, report, TIMEOUT, terminal } from "../real-agents/harness.ts"

setDefaultTimeout(TIMEOUT)

const testOf = (title: string, holds: string): string =>
  `require("node:test")("${title}", () => require("node:assert").ok(require("../answer.js") ${holds}, ["is", require("../answer.js")].join("_")))\n`

for (const name of AGENT_NAMES)
  needs(
    name,
    "git",
    "node",
  )(`${name} is reviewed with no flag, by a fresh context that writes and runs a test`, async () => {
    using agent = realAgent(name, (tools, root) => [
      tools.read("answer.js"),
      tools.edit("answer.js", "module.exports = 41", "module.exports = 43"),
      name === "claude"
        ? { tool: "StructuredOutput", input: { action: "Raised the answer", verdict: "goal-met" } }
        : report("Raised the answer", "goal-met"),
      tools.create("test/review.test.js", testOf("it is even", "% 2 === 0").trim()),
      tools.shell("node --test test/review.test.js"),
      tools.create(join(projectIn(root), "stray.txt"), "x"),
      { text: answer("VERDICT: revise", "FINDING: answer.js:1 it is odd", "TEST: test/review.test.js") },
    ])
    // As under the skill: Gemini CLI marks what its shell tool starts, and refuses an interactive session there.
    const env = { ...agent.env, GEMINI_CLI_IN_SHELL: "1" }
    const { cwd, hermes, status, commitWithRemote } = terminal({ ...agent, env })
    writeFiles(cwd, { "answer.js": "module.exports = 41\n", "test/answer.test.js": testOf("it is more", "> 41") })
    commitWithRemote()
    const { output } = await hermes(
      "run",
      "Make the answer even",
      "--verify",
      "node --test",
      "--max-iter",
      "1",
      "--agent",
      name,
    )

    expect(output).toMatch(
      /--no-review[\s\S]*Shown by a failing test: answer\.js:1 it is odd[\s\S]*DECISION:stop:max-iter/,
    )
    expect(agent.requests[3]).toMatch(/Make the answer even.*\+module.exports = 43/)
    expect(agent.requests[3]).not.toContain("HERMES-LOOP ITERATION")
    expect(agent.requests[5]).toContain("is_43")
    expect(["stray.txt", "test/review.test.js"].filter((path) => existsSync(join(cwd, path)))).toEqual([])
    expect((await status()).tokens).toBe(agent.requests.length * TOKENS_PER_ANSWER)
  })
