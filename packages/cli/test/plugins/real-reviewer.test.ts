/** Each real agent CLI as the reviewer, against a scripted model. */
import { expect, setDefaultTimeout } from "bun:test"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { TOKENS_PER_ANSWER } from "../../../../test-support/model-server.ts"
import { AGENT_NAMES, realAgent, writeFiles } from "../../../../test-support/real-agent.ts"
import { needs } from "../../../../test-support/tools.ts"
import { projectIn, TIMEOUT, terminal } from "../real-agents/harness.ts"

setDefaultTimeout(TIMEOUT)

const REVIEW = "=== HERMES-LOOP REVIEW ===\nVERDICT: revise\nFINDING: answer.txt:1 it is a guess\n=== END REVIEW ==="

for (const name of AGENT_NAMES)
  needs(name, "git")(`${name} reads the work, cannot change it, and is paid for`, async () => {
    using agent = realAgent(name, (tools) => [
      tools.read("notes.txt"),
      tools.create("notes.txt", "overwritten"),
      tools.shell("rm notes.txt"),
      tools.read("notes.txt"),
      { text: REVIEW },
    ])
    writeFiles(projectIn(agent.root), { "answer.txt": "41\n", "notes.txt": "only_in_the_checkout\n" })
    const user = terminal(agent)
    user.commitWithRemote()
    await user.hermes("init", "--goal", "Mend the answer", "--verify", "grep -q 42 answer.txt", "--review", name)
    writeFiles(user.cwd, { "answer.txt": "42\n" })
    const { output } = await user.hermes(
      "step",
      (await user.status()).id,
      "--verdict",
      "goal-met",
      "--action",
      "Mended",
    )

    expect(output).toMatch(/answer\.txt:1 it is a guess[\s\S]*DECISION:continue/)
    expect(agent.requests[0]).toMatch(/Mend the answer.*\+42/)
    expect(agent.requests[0]).not.toContain("only_in_the_checkout")
    // A CLI may answer a second read with a note that the file has not changed.
    expect(agent.requests[4]?.match(/only_in_the_checkout|unchanged since/gi)?.length).toBeGreaterThanOrEqual(2)
    expect(readFileSync(join(user.cwd, "notes.txt"), "utf8")).toBe("only_in_the_checkout\n")
    expect((await user.status()).tokens).toBeGreaterThanOrEqual(5 * TOKENS_PER_ANSWER)
  })
