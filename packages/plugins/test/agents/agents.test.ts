import { describe, expect, test } from "bun:test"
import type { AgentContext, AgentResult, Exec, ExecResult, Usage } from "hermes-loop"
import { command as commandAgent } from "../../src/agents/command.ts"
import { agents } from "../../src/agents/index.ts"
import { recording } from "./replay.ts"

const exited = (exitCode: number, stdout = "", stderr = ""): ExecResult => ({
  exitCode,
  stdout,
  stderr,
  truncated: false,
  startedAt: 0,
})

const context = (exec: Exec, rest: Partial<AgentContext> = {}): AgentContext => ({
  prompt: "the prompt",
  notesFile: "/project/NOTES.md",
  lang: "en",
  command: undefined,
  permissions: "developer",
  grants: [],
  spawn: () => {
    throw new Error("This call starts nothing.")
  },
  cwd: "/project",
  goalFile: "/project/GOAL.md",
  model: undefined,
  allow: [],
  budget: {},
  exec,
  signal: new AbortController().signal,
  get tmp(): string {
    throw new Error("This call needs no temporary folder.")
  },
  log: () => {},
  activity: () => {},
  spent: () => {},
  ...rest,
})

test("the agents come in the order in which one is chosen", () => {
  expect(agents.agents?.map(({ name }) => name)).toEqual(["claude", "codex", "gemini", "opencode", "command"])
})

describe("--agent-cmd", () => {
  const shell: Exec = async (command, options) => {
    const { exitCode, stdout, stderr } = Bun.spawnSync(["sh", "-c", String(command)], {
      stdin: Buffer.from(options?.stdin ?? ""),
    })
    return exited(exitCode, stdout.toString(), stderr.toString())
  }
  const run = async (command: string) => (await commandAgent.run(context(shell, { command }))) as AgentResult

  test("gets the prompt on stdin and answers on stdout", async () => {
    expect(await run("cat")).toEqual({ message: "the prompt" })
  })

  test("keeps its answer and the end of its stderr when it fails", async () => {
    const { message, failure } = await run("echo answer; seq 5000 >&2; echo why >&2; exit 3")
    expect(message).toBe("answer\n")
    expect(failure?.kind).toBe("other")
    expect(failure?.message).toMatch(/^The agent command exited with status 3: answer.{1,2100}\n5000\nwhy$/s)
  })

  test("is fatal only if it never started", async () => {
    expect((await run("/no/such/agent")).failure?.kind).toBe("fatal")
    expect((await run("echo working; /no/such/tool")).failure?.kind).toBe("other")
  })
})

describe("an adapter", () => {
  const run = async (title: string, rest: Partial<AgentContext>) => {
    let argv: readonly string[] = []
    const exec: Exec = async (command, options) => {
      argv = [command].flat()
      for (const line of recording("claude", title).lines) options?.onLine?.(line)
      return exited(0)
    }
    const result = (await agents.agents?.[0]?.run(context(exec, rest))) as AgentResult
    return { ...result, argv }
  }

  test("passes on activity and running totals", async () => {
    const [lines, totals]: [string[], Usage[]] = [[], []]
    await run("success", { activity: (text) => lines.push(text), spent: (usage) => totals.push(usage) })
    expect(lines).toEqual(["Write /project/out.txt"])
    expect(totals).toEqual([{ tokens: 1001 }, { tokens: 2002 }, { tokens: 2100, costUsd: 0.01 }])
  })

  test("passes down the model and what is left of the cost cap", async () => {
    const { argv } = await run("success", { model: "sonnet", budget: { costUsd: 1.5 } })
    expect(argv.join(" ")).toContain("--model sonnet --max-budget-usd 1.5")
  })

  test("names only the denied commands that --allow would help", async () => {
    const { denied } = await run("allowlist-worktree", { allow: ["node -e 1"] })
    expect(denied).toEqual(["echo x > .hermes/s2.json", "git reset --hard HEAD~1"])
  })
})
