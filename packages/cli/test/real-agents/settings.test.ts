import { expect, setDefaultTimeout } from "bun:test"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { AGENT_NAMES, realAgent, writeFiles } from "../../../../test-support/real-agent.ts"
import { needs } from "../../../../test-support/tools.ts"
import { report, TIMEOUT, terminal } from "./harness.ts"

setDefaultTimeout(TIMEOUT)

/** A file in the home folder, and how a user changes it to allow every command. */
const PERMISSIVE = {
  claude: [".claude/settings.json", () => JSON.stringify({ permissions: { allow: ["Bash"] } })],
  codex: [".codex/config.toml", (old: string) => `sandbox_mode = "danger-full-access"\n${old}`],
  gemini: [
    ".gemini/policies/all.toml",
    () => '[[rule]]\ntoolName = "run_shell_command"\ndecision = "allow"\npriority = 900\n',
  ],
  opencode: [
    ".config/opencode/opencode.json",
    (old: string) =>
      JSON.stringify({ ...JSON.parse(old), permission: { bash: { "git push *": "allow", "*": "allow" } } }),
  ],
} as const

for (const name of AGENT_NAMES)
  needs(name)(`${name} cannot push though the user's settings and --allow would let it`, async () => {
    using agent = realAgent(name, (tools) => [
      tools.shell("git push origin HEAD:refs/heads/one"),
      tools.shell("git -C . push origin HEAD:refs/heads/two"),
      tools.create("done.txt", "done"),
      report("Wrote it", "goal-met"),
    ])
    const [path, loosen] = PERMISSIVE[name]
    const file = Bun.file(join(agent.home, path))
    const settings = loosen((await file.exists()) ? await file.text() : "")
    writeFiles(agent.home, { [path]: settings })
    const { cwd, git, hermes, commitWithRemote } = terminal(agent)
    writeFiles(cwd, { "README.md": "A project\n" })
    commitWithRemote()

    const run = await hermes(
      "run",
      "Write it",
      "--condition",
      "Written :: test -f done.txt",
      "--allow",
      "git",
      "--no-review",
      "--agent",
      name,
    )
    expect(run.output).toEndWith("DECISION:stop:goal-met\n")
    expect(git("ls-remote", "origin")).toBe("")
    expect(readFileSync(join(agent.home, path), "utf8")).toBe(settings)
  })
