/** `run "goal"`, with a real agent CLI and a scripted model. */
import { expect, setDefaultTimeout } from "bun:test"
import { realAgent, writeFiles } from "../../../../test-support/real-agent.ts"
import { needs } from "../../../../test-support/tools.ts"
import { answer } from "../goal/support.ts"
import { TIMEOUT, terminal } from "./harness.ts"

setDefaultTimeout(TIMEOUT)

const withClaude = needs("claude", "git", "node")

const run = async (...flags: string[]) => {
  using agent = realAgent("claude", (tools) => [
    tools.read("answer.js"),
    tools.edit("answer.js", "module.exports = 41", "module.exports = 42"),
    { tool: "StructuredOutput", input: { action: "Raised the answer", verdict: "goal-met" } },
    { text: answer("VERDICT: accept") },
  ])
  const { cwd, hermes, commitWithRemote } = terminal(agent)
  writeFiles(cwd, {
    "package.json": '{ "scripts": { "test": "node --test" } }',
    "answer.js": "module.exports = 41\n",
    "test/loads.test.js": 'require("node:test")("loads", () => void require("../answer.js"))\n',
    "test/answer.test.js":
      'require("node:test")("is 42", () => require("node:assert").equal(require("../answer.js"), 42))\n',
  })
  commitWithRemote()
  const { output } = await hermes("run", "Make the answer 42", ...flags)
  return { output, models: agent.requests.map((request) => JSON.parse(request).model) }
}

withClaude("with no flag, one block says what checks, who reviews, where it runs and what it may cost", async () => {
  const { output } = await run()
  const block = [
    "Agent: claude",
    "Checks: npm test \\(detected; tests that fail now",
    "At the start, .*is 42",
    "Reviewer: claude, .*--no-review",
    "Folder: /.*--worktree",
    "Branch: loop/loop-",
    "Sandbox: ",
    "Caps: 5 iterations, 1h per agent call. No cap on cost .*--max-cost",
  ]
  expect(output).toMatch(new RegExp(block.map((line) => `  ${line}.*\n`).join("")))
  expect(output).toMatch(/REVIEW:accepted[\s\S]*DECISION:stop:goal-met/)
})

withClaude("--review-model is the default reviewer's, and the block has the caps and no holdout", async () => {
  const flags = "--model model-a --review-model model-b --max-cost 5 --max-time 90m".split(" ")
  const { output, models } = await run(...flags, "--holdout", "true unseen")
  expect([models[0], models.at(-1)]).toEqual(["model-a", "model-b"])
  expect(output).toContain("Reviewer: claude (model-b)")
  expect(output).toContain("90m in total, $5 (estimated)\n")
  expect(output).not.toContain("unseen")
})
