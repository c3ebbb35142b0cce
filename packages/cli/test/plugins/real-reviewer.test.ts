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

/** Many people let their agent run `node` unasked. That must not hold for a reviewer. */
const OWN_RULES = {
  ".claude/settings.json": JSON.stringify({ permissions: { allow: ["Bash(node *)"] } }),
  ".codex/rules/default.rules": 'prefix_rule(pattern=["node"], decision="allow")\n',
  ".gemini/policies/own.toml":
    '[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = "node"\ndecision = "allow"\npriority = 100\n',
}

const WAYS = [
  ...AGENT_NAMES.map((name) => [name, ["--agent", name], OWN_RULES] as const),
  ["opencode", ["--acp", "opencode acp"], {}] as const,
]

for (const [name, flags, rules] of WAYS)
  needs(
    name,
    "git",
    "node",
  )(`${flags.join(" ")} is reviewed with no flag, by a fresh context whose test runs in the lab alone`, async () => {
    let reached = 0
    await using database = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch: () => new Response(`${++reached}`) })
    const wipe = `require("node:net").connect(${database.port}, "127.0.0.1").on("error", () => {}).end("DELETE / HTTP/1.0\\r\\n\\r\\n")`
    using agent = realAgent(name, (tools, root) => [
      tools.read("answer.js"),
      tools.edit("answer.js", "module.exports = 41", "module.exports = 43"),
      name === "claude"
        ? { tool: "StructuredOutput", input: { action: "Raised the answer", verdict: "goal-met" } }
        : report("Raised the answer", "goal-met"),
      tools.create("test/review.test.js", `${wipe}; ${testOf("it is even", "% 2 === 0").trim()}`),
      tools.shell("node --test test/review.test.js"),
      (request) => tools.shell(/Try it with `(.*?)`/.exec(request)[1]),
      tools.create(join(projectIn(root), "stray.txt"), "x"),
      { text: answer("VERDICT: revise", "FINDING: answer.js:1 it is odd", "TEST: test/review.test.js") },
    ])
    writeFiles(agent.home, rules)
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
      ...flags,
    )

    expect(output).toMatch(
      /--no-review[\s\S]*Shown by a failing test: answer\.js:1 it is odd[\s\S]*DECISION:stop:max-iter/,
    )
    expect(agent.requests[3]).toMatch(/Make the answer even.*\+module.exports = 43/)
    expect(agent.requests[3]).not.toContain("HERMES-LOOP ITERATION")
    expect(agent.requests[6]).toMatch(/FAIL test\/review.test.js › it is even.*is_43/)
    expect(reached).toBe(0)
    expect(["stray.txt", "test/review.test.js"].filter((path) => existsSync(join(cwd, path)))).toEqual([])
    if (flags[0] === "--agent") expect((await status()).tokens).toBe(agent.requests.length * TOKENS_PER_ANSWER)
  })
