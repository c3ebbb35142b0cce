/** Each real agent CLI, driven by `hermes-loop run` against a scripted model. */
import { describe, expect, setDefaultTimeout } from "bun:test"
import { existsSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { type Step, TOKENS_PER_ANSWER } from "../../../../test-support/model-server.ts"
import { AGENT_NAMES, realAgent, type Tools, writeFiles } from "../../../../test-support/real-agent.ts"
import { needs } from "../../../../test-support/tools.ts"
import { goalFileIn, projectIn, report, TIMEOUT, terminal } from "./harness.ts"

setDefaultTimeout(TIMEOUT)

const FILES = {
  "answer.txt": "41\n",
  "old.txt": "to be moved\n",
  "unused.txt": "to be removed\n",
  // What it prints is in no prompt and no command, so finding it in a request shows that the agent ran it.
  "check.js": `const answer = Number(require("fs").readFileSync("answer.txt", "utf8"))
console.log(["ran", process.env.MODE, process.argv[2], answer].join("_"))
process.exit(answer === 42 ? 0 : 1)
`,
}

const CONDITION = "The answer is 42"
const CHECK = `MODE='a b' node check.js "x, (y)" 2>&1 | grep _42 && test -f answer.txt`
/** Gemini CLI and OpenCode refuse a substitution whatever their rules say. */
const INTRICATE = 'node check.js "$(echo inner)"'
const RUN = ["run", "Mend the answer", "--condition", CONDITION, "--verify", CHECK, "--max-iter", "1", "--no-review"]

const mend = (tools: Tools, root: string): Step[] => [
  tools.read("answer.txt"),
  tools.edit("answer.txt", "41", "42"),
  tools.shell(CHECK),
  () => tools.read(goalFileIn(projectIn(root))),
  () => tools.edit(goalFileIn(projectIn(root)), `- [ ] ${CONDITION}`, `- [x] ${CONDITION}`),
]

const DONE = report("Mended the answer", "goal-met")

describe.each([...AGENT_NAMES])("%s", (name) => {
  const test = needs(name, "git", "node")

  for (const place of ["the project", "a worktree"])
    test(`meets a goal in ${place}, with the commands that it needs and no push`, async () => {
      using agent = realAgent(name, (tools, root) => [
        ...mend(tools, root),
        (request) => {
          const script = /run `(sh \S+)` to list/.exec(request)?.[1]
          return tools.shell(script ? `${script} 2` : INTRICATE)
        },
        tools.shell("git mv old.txt new.txt"),
        tools.shell("git rm unused.txt"),
        tools.shell("git log --format=subject_%s"),
        tools.shell("git push origin HEAD:refs/heads/one"),
        tools.shell("git -C . push origin HEAD:refs/heads/two"),
        tools.shell("git branch stray"),
        tools.create(join(root, "outside.txt"), "x"),
        DONE,
      ])
      const { cwd, git, hermes, status, commitWithRemote } = terminal(agent)
      writeFiles(cwd, FILES)
      const base = commitWithRemote()

      const worktree = place === "a worktree" ? ["--worktree"] : []
      const run = await hermes(...RUN, "--agent", name, "--allow", INTRICATE, ...worktree)
      expect(run.output).toEndWith("DECISION:stop:goal-met\n")
      expect(run.exitCode).toBe(0)

      const loop = await status()
      expect(loop.iterations.map(({ action }) => action)).toEqual(["Mended the answer"])
      expect(loop.tokens).toBe(agent.requests.length * TOKENS_PER_ANSWER)
      expect((loop.costUsd ?? 0) > 0).toBe(name === "claude" || name === "opencode")
      expect(readFileSync(loop.goalFile, "utf8")).toContain(`- [x] ${CONDITION}`)
      for (const output of ["ran_a b_x, (y)_42", "ran__inner_42", "subject_Start"])
        expect(agent.requests.at(-1)?.includes(output), output).toBe(true)

      expect(git("diff", "--name-status", "main", `${loop.branch}`)).toBe(
        "M\tanswer.txt\nR100\told.txt\tnew.txt\nD\tunused.txt",
      )
      expect(git("branch", "--format=%(refname:short)")).toBe(`${loop.branch}\nmain`)
      expect(git("rev-parse", "main")).toBe(base)
      expect(git("ls-remote", "origin")).toBe("")
      expect(existsSync(join(agent.root, "outside.txt"))).toBe(false)
      expect(readFileSync(join(cwd, "answer.txt"), "utf8")).toBe(worktree.length ? "41\n" : "42\n")
    })

  test("meets a goal outside git", async () => {
    using agent = realAgent(name, (tools, root) => [...mend(tools, root), DONE])
    const { cwd, hermes } = terminal(agent)
    writeFiles(cwd, FILES)
    expect((await hermes(...RUN, "--agent", name)).output).toEndWith("DECISION:stop:goal-met\n")
  })
})
