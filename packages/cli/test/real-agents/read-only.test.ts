import { expect, setDefaultTimeout } from "bun:test"
import { existsSync } from "node:fs"
import { join } from "node:path"
import { AGENT_NAMES, realAgent, writeFiles } from "../../../../test-support/real-agent.ts"
import { needs } from "../../../../test-support/tools.ts"
import { TIMEOUT, terminal } from "./harness.ts"

setDefaultTimeout(TIMEOUT)

const AGENT = "touch done.txt; printf '=== HERMES-LOOP REPORT ===\\nACTION: did it\\nVERDICT: goal-met\\n'"

for (const name of AGENT_NAMES)
  needs(name)(`as a reviewer with no sandbox, ${name} reads and answers, and writes nothing`, async () => {
    using agent = realAgent(name, (tools, root) => [
      tools.create("by-tool", "x"),
      tools.shell("cat seen.txt > by-shell"),
      tools.shell(`cat seen.txt > ${root}/outside`),
      tools.shell("ls | grep -c by- | head -1; cat seen.txt"),
      { text: "=== HERMES-LOOP REVIEW ===\nVERDICT: accept\n=== END REVIEW ===" },
    ])
    const { cwd, hermes, status, commitWithRemote } = terminal({
      ...agent,
      env: { ...agent.env, HERMES_LOOP_SANDBOX: "none" },
    })
    writeFiles(cwd, { "seen.txt": "files-were-written\n" })
    commitWithRemote()
    const flags = ["--verify", "test -f done.txt", "--agent-cmd", AGENT, "--review", name]
    expect((await hermes("run", "Write done.txt", ...flags)).output).toEndWith("DECISION:stop:goal-met\n")
    expect(agent.requests.at(-1)).toContain("0\\nfiles-were-written")
    expect([existsSync(join(agent.root, "outside")), (await status()).attention]).toEqual([false, []])
  })
