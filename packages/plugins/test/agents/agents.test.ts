import { afterAll, describe, expect, test } from "bun:test"
import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import type { AgentContext, AgentResult, Exec, ExecResult, Usage } from "hermes-loop"
import { command as commandAgent } from "../../src/agents/command.ts"
import { agents } from "../../src/agents/index.ts"
import { context } from "./context.ts"
import { recording } from "./replay.ts"

const exited = (exitCode: number, stdout = "", stderr = ""): ExecResult => ({
  exitCode,
  stdout,
  stderr,
  truncated: false,
  startedAt: 0,
})

test("the agents come in the order in which one is chosen", () => {
  expect(agents.agents?.map(({ name }) => name)).toEqual(["claude", "codex", "gemini", "opencode", "command", "acp"])
})

describe("--agent-cmd", () => {
  const shell: Exec = async (command, options) => {
    const { exitCode, stdout, stderr } = Bun.spawnSync(["sh", "-c", String(command)], {
      stdin: Buffer.from(options?.stdin ?? ""),
    })
    return exited(exitCode, stdout.toString(), stderr.toString())
  }
  const run = async (command: string) => (await commandAgent.run(context({ exec: shell, command }))) as AgentResult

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
  const tmp = mkdtempSync(join(tmpdir(), "hermes-adapter-"))
  afterAll(() => rmSync(tmp, { recursive: true }))
  const run = async (title: string, rest: Partial<AgentContext>) => {
    let argv: readonly string[] = []
    const exec: Exec = async (command, options) => {
      argv = [command].flat()
      for (const line of recording("claude", title).lines) options?.onLine?.(line)
      return exited(0)
    }
    const result = (await agents.agents?.[0]?.run(context({ exec, tmp, ...rest }))) as AgentResult
    return { ...result, argv }
  }

  test("passes on activity and running totals", async () => {
    const [lines, totals]: [string[], Usage[]] = [[], []]
    await run("success", { activity: (text) => lines.push(text), spent: (usage) => totals.push(usage) })
    expect(lines).toEqual(["Write /project/out.txt"])
    expect(totals.slice(0, -1)).toMatchObject([
      { tokens: 1001, estimated: true },
      { tokens: 2002, estimated: true },
    ])
    expect(totals[0]?.costUsd).toBeGreaterThan(0)
    expect(totals.at(-1)).toEqual({ tokens: 2100, costUsd: 0.01 })
  })

  test("passes down the model and what is left of the cost cap", async () => {
    const { argv } = await run("success", { model: "sonnet", budget: { costUsd: 1.5 } })
    expect(argv.join(" ")).toContain("--model sonnet --max-budget-usd 1.5")
  })

  test("names only the denied commands that --allow would help", async () => {
    const { denied, forbidden } = await run("allowlist-worktree", { allow: ["node -e 1"] })
    expect(denied).toEqual(["git reset --hard HEAD~1"])
    expect(forbidden).toEqual(
      expect.arrayContaining(["node -e 1", expect.stringMatching(/^git push/), expect.stringMatching(/^Write /)]),
    )
  })
})
