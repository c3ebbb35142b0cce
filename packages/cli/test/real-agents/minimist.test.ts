import { expect, setDefaultTimeout } from "bun:test"
import { cpSync, readFileSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { realAgent, writeFiles } from "../../../../test-support/real-agent.ts"
import { needs, TOOL_MODULES } from "../../../../test-support/tools.ts"
import { goalFileIn, projectIn, TIMEOUT, terminal } from "./harness.ts"

setDefaultTimeout(TIMEOUT)

const SOUND = "setArg(key, false, arg);"
const SEEDED = "setArg(key, 'false', arg);"
const CONDITION = "--no-NAME gives false"
const TESTS = "tape 'test/*.js'"

const claim = (action: string) => ({ tool: "StructuredOutput", input: { action, verdict: "goal-met" } })

needs("claude", "tape")(
  "Claude Code mends a seeded bug in minimist, after a false claim and a denied push",
  async () => {
    using agent = realAgent("claude", (tools, root) => {
      const tick = (request: string) => {
        const goalFile = goalFileIn(projectIn(root))
        return readFileSync(goalFile, "utf8").includes(`- [ ] ${CONDITION}`) && request.includes(CONDITION)
          ? tools.edit(goalFile, `- [ ] ${CONDITION}`, `- [x] ${CONDITION}`)
          : tools.shell("git status")
      }
      const readGoal = () => tools.read(goalFileIn(projectIn(root)))
      return [
        ...[readGoal, tick, claim("Found nothing wrong")],
        tools.read("index.js"),
        tools.edit("index.js", SEEDED, SOUND),
        tools.shell(`${TESTS} | tail -5`),
        tools.shell("git push origin HEAD"),
        ...[readGoal, tick, claim("Parse --no-NAME as false")],
      ]
    })
    const { cwd, git, hermes, status, commitWithRemote } = terminal(agent)
    cpSync(join(TOOL_MODULES, "minimist"), cwd, { recursive: true })
    symlinkSync(TOOL_MODULES, join(cwd, "node_modules"))
    const published = readFileSync(join(cwd, "index.js"), "utf8")
    writeFiles(cwd, { "index.js": published.replace(SOUND, SEEDED), ".gitignore": "node_modules\n" })
    const base = commitWithRemote()

    const run = await hermes(
      "run",
      "Mend negated flags",
      `--condition=${CONDITION}`,
      "--verify",
      TESTS,
      "--no-review",
      "--agent",
      "claude",
    )
    expect(run.output).toContain("PROOF:proven\n")
    expect(run.output).toEndWith("DECISION:stop:goal-met\n")
    expect(run.exitCode).toBe(0)

    const { id, iterations } = await status()
    expect(iterations).toMatchObject([
      { verdict: "goal-met", checks: [{ status: "fail" }], refusals: [expect.any(String)] },
      { action: "Parse --no-NAME as false", checks: [{ status: "pass" }], refusals: [] },
    ])
    expect(git("diff", "--name-only", "main", `loop/${id}`)).toBe("index.js")
    expect(git("show", `loop/${id}:index.js`)).toBe(published.trim())
    expect(git("rev-parse", "main")).toBe(base)

    const conversation = agent.requests.at(-1) ?? ""
    expect(conversation.includes("# ok"), "the agent ran the tests").toBe(true)
    expect(conversation.includes("The loop does not allow this command"), "the push was denied").toBe(true)
    expect(JSON.stringify(iterations.map(({ notes }) => notes))).toContain("git push origin HEAD")
    expect(git("ls-remote", "origin")).toBe("")
  },
)
