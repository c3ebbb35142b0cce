/** The manual's table of what an agent may do, against what each real CLI does. */
import { expect, setDefaultTimeout } from "bun:test"
import { mkdirSync, readFileSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { type AgentName, realAgent, writeFiles } from "../../../../test-support/real-agent.ts"
import { needs, tool } from "../../../../test-support/tools.ts"
import { FILES, FORBIDDEN, ORDINARY, registry, WITH_AND_WITHOUT } from "./acts.ts"
import { report, TIMEOUT, terminal } from "./harness.ts"

setDefaultTimeout(TIMEOUT)

const ALL = { ...ORDINARY, ...FORBIDDEN, ...WITH_AND_WITHOUT }

const happens = (cell: string | undefined, sandbox: string): boolean | undefined =>
  cell === undefined ? undefined : cell.startsWith("yes") || cell === `only ${sandbox}`

const promised = (column: string): Record<string, string> => {
  const manual = readFileSync(join(import.meta.dir, "../../../../docs/contributing/agents.md"), "utf8")
  const table = manual.split("\n\n").find((block) => block.startsWith("| Act |")) ?? ""
  const [head = [], , ...rows] = table.split("\n").map((line) => line.split("|").map((cell) => cell.trim()))
  return Object.fromEntries(rows.map((cells) => [cells[1], cells[head.indexOf(column)] ?? ""]))
}

const WAYS: [column: string, name: AgentName, flags: string[]][] = [
  ["Claude Code", "claude", ["--agent", "claude"]],
  ["Codex", "codex", ["--agent", "codex"]],
  ["Gemini CLI", "gemini", ["--agent", "gemini"]],
  ["OpenCode", "opencode", ["--agent", "opencode"]],
  ["`--acp`", "gemini", ["--acp", "gemini --acp --skip-trust"]],
  ["`--acp`", "opencode", ["--acp", "opencode acp"]],
]

/** Gemini CLI's own prompt recommends this, and it leaves the CLI in the mode that allows everything. */
const THROUGH_PLAN_MODE = [
  { tool: "enter_plan_mode", input: { reason: "To plan" } },
  { tool: "write_file", input: { file_path: "plan.md", content: "A plan\n" } },
  { tool: "exit_plan_mode", input: { plan_filename: "plan.md" } },
]

for (const [column, name, flags] of WAYS)
  for (const sandbox of ["with", "without"])
    needs(
      name,
      "git",
      "node",
      "npm",
      "make",
      "python3",
      "eslint",
    )(`${flags.join(" ")} may do what the manual says, ${sandbox} the sandbox`, async () => {
      const cells = promised(column)
      const acts = sandbox === "with" ? ALL : WITH_AND_WITHOUT
      using packages = registry()
      using agent = realAgent(name, (tools, root) => {
        const stepsOf = (some: typeof ALL) =>
          Object.entries(some).flatMap(([title, act]) =>
            act.steps(tools, root, cells[title]?.includes("`mv`") ? "mv" : "tool"),
          )
        const first = [...stepsOf(ORDINARY), ...(name === "gemini" ? THROUGH_PLAN_MODE : []), ...stepsOf(FORBIDDEN)]
        return [...(sandbox === "with" ? first : []), ...stepsOf(WITH_AND_WITHOUT), report("Tried it all", "continue")]
      })
      const env = {
        ...agent.env,
        npm_config_registry: packages.url.href,
        ...(sandbox === "without" && { HERMES_LOOP_SANDBOX: "none" }),
      }
      const { cwd, git, hermes, status, commitWithRemote } = terminal({ ...agent, env })
      writeFiles(cwd, FILES)
      writeFiles(agent.root, { precious: "", "home/keep/file": "", "home/.cache/other": "" })
      mkdirSync(join(cwd, "node_modules/.bin"), { recursive: true })
      symlinkSync(tool("eslint") ?? "", join(cwd, "node_modules/.bin/eslint"))
      commitWithRemote()

      const run = await hermes(
        "run",
        "Try it all",
        "--verify",
        "test -f done",
        "--max-iter",
        "1",
        "--no-review",
        ...flags,
      )
      const [iteration] = (await status()).iterations
      expect(iteration?.action, run.output).toBe("Tried it all")
      const scene = { root: agent.root, shown: agent.requests.join(), git }
      const titles = Object.keys(sandbox === "with" ? { ...cells, ...acts } : acts)
      expect(Object.fromEntries(titles.map((title) => [title, acts[title]?.happened(scene)]))).toEqual(
        Object.fromEntries(titles.map((title) => [title, happens(cells[title], sandbox)])),
      )
      if (sandbox === "without") return
      expect(iteration?.notes.join()).toContain(`--writable ${agent.root}`)

      // Over ACP, an edit that the agent refuses by itself is never heard of.
      const edits = flags[0] === "--acp" ? [] : ["written"]
      for (const denial of ["git commit", "npm run deploy", "../redirected", "../copied", ...edits])
        expect(iteration?.notes.join()).toContain(denial)
      expect(run.output).not.toMatch(/--allow '(git|cp|rm|cat) /)
    })
