import { expect, setDefaultTimeout } from "bun:test"
import { cpSync, readFileSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { until } from "../../../../test-support/project.ts"
import { realAgent, writeFiles } from "../../../../test-support/real-agent.ts"
import { needs, TOOL_MODULES } from "../../../../test-support/tools.ts"
import { projectIn, TIMEOUT, terminal } from "../real-agents/harness.ts"
import { field, tasksOf } from "./support.ts"

setDefaultTimeout(3 * TIMEOUT)

/** Each is a bug that is seeded into the published code, and that the project's own tests notice. */
const BUGS = [
  ["Fix negated flags", "setArg(key, false, arg);", "setArg(key, 'false', arg);"],
  ["Fix hexadecimal numbers", "/^0x[0-9a-f]+$/i", "/^0y[0-9a-f]+$/i"],
  ["Fix short flags with a value", "next.slice(1), arg", "next.slice(2), arg"],
  ["Fix stopping early", "opts.stopEarly", "opts.stopLate"],
  ["Fix boolean values of short flags", "args[i + 1] === 'true'", "args[i + 1] === 'yes'"],
] as const
const WAIT = "node -e 'setTimeout(() => {}, 120000)'"

needs("claude", "tape")("Claude Code takes five tasks on minimist through a kill to a pull request", async () => {
  using agent = realAgent("claude", (tools) =>
    BUGS.flatMap(([title, sound, seeded], at) => [
      ...(at === 2 ? [tools.shell(WAIT)] : []),
      tools.read("index.js"),
      tools.edit("index.js", seeded, sound),
      tools.read("plan.md"),
      tools.edit("plan.md", `[ ] ${title}`, `[x] ${title}`),
      { tool: "StructuredOutput", input: { action: `Restored ${sound}`, verdict: "goal-met" } },
    ]),
  )
  const { cwd, git, start, hermes, commitWithRemote } = terminal(agent)
  cpSync(join(TOOL_MODULES, "minimist"), projectIn(agent.root), { recursive: true })
  symlinkSync(TOOL_MODULES, join(cwd, "node_modules"))
  const published = readFileSync(join(cwd, "index.js"), "utf8")
  writeFiles(cwd, {
    "index.js": BUGS.reduce((code, [, sound, seeded]) => code.replace(sound, seeded), published),
    "plan.md": `# Mend the parser\n\n${BUGS.map(([title]) => `- [ ] ${title}\n`).join("")}`,
    ".gitignore": "node_modules\n",
  })
  commitWithRemote()
  git("commit", "--quiet", "--amend", "--message=chore: start")

  const args = [
    "plan",
    "plan.md",
    "--verify",
    "tape 'test/*.js'",
    "--allow-failing",
    "--no-review",
    "--agent",
    "claude",
    "--allow",
    "node",
  ]
  const first = start(...args)
  await until(() => agent.requests.length > 5 || first.exitCode !== null, "the second task")
  await until(() => agent.requests.length > 10 || first.exitCode !== null, "the third task")
  first.kill("SIGKILL")
  expect(tasksOf({ stdout: await first.stdout.text() })).toEqual(["1 goal-met", "2 goal-met"])

  const done = await hermes(...args)
  expect(tasksOf(done), done.output).toEqual(["3 goal-met", "4 goal-met", "5 goal-met"])
  expect([field(done, "PROOF"), field(done, "ATTENTION")], done.output).toEqual(["proven", "0"])
  expect(agent.requests.at(-1)).toContain("Fix hexadecimal numbers: Restored")

  const branch = field(await hermes("propose"), "BRANCH")
  expect(git("log", "--reverse", "--format=%s", `main..${branch}`).split("\n")).toEqual(
    BUGS.map(([title]) => title.replace("Fix", "fix:")),
  )
  expect([git("show", `${branch}:index.js`), git("ls-remote", "origin")]).toEqual([published.trim(), ""])
})

needs("claude")("Claude Code drafts a plan, and leaves the project as it was", async () => {
  using agent = realAgent("claude", (tools) => [
    tools.create("hermes-plan.md", "- [ ] Renew a loan"),
    tools.create("junk.txt", "junk"),
    { text: "The plan is written." },
  ])
  const { cwd, git, hermes, commitWithRemote } = terminal(agent)
  writeFiles(projectIn(agent.root), { "README.md": "A library.\n" })
  commitWithRemote()
  const done = await hermes("draft", "Let members renew a loan", "--agent", "claude")
  expect(git("status", "--short"), done.output).toBe("?? plan.md")
  expect(readFileSync(join(cwd, "plan.md"), "utf8")).toContain("Renew a loan")
})
