import { describe, expect, test } from "bun:test"
import { random } from "../../../../test-support/random.ts"
import { NAMES, type Name, NOW, recording, recordingsOf, replay } from "./replay.ts"

const assistant = (id: string, block: object, rest: object = {}) => ({
  type: "assistant",
  message: { id, content: [block], usage: { input_tokens: 1, output_tokens: 2, cache_read_input_tokens: 40 } },
  ...rest,
})

/** Each CLI's events for the model's words, a tool call and the end of a run. */
const EVENTS: Record<Name, { text: (text: string) => object; tool: (input: unknown) => object; end: object }> = {
  claude: {
    text: (text) => assistant("m", { type: "text", text }),
    tool: (input) => assistant("m", { type: "tool_use", name: "Bash", input }),
    end: { type: "result", is_error: false },
  },
  codex: {
    text: (text) => ({ type: "item.completed", item: { type: "agent_message", text } }),
    tool: (input) => ({ type: "item.started", item: { type: "command_execution", command: JSON.stringify(input) } }),
    end: { type: "turn.completed" },
  },
  gemini: {
    text: (content) => ({ type: "message", role: "assistant", content }),
    tool: (parameters) => ({ type: "tool_use", tool_id: "t", tool_name: "run_shell_command", parameters }),
    end: { type: "result", status: "success" },
  },
  opencode: {
    text: (text) => ({ type: "text", part: { text } }),
    tool: (input) => ({ type: "tool_use", part: { tool: "bash", state: { input } } }),
    end: { type: "step_finish", part: { reason: "stop" } },
  },
}

const NOISE = ["", "null", "[]", "42", "{", "Warning: 경고", '{"type":"from-the-future"}', '{"type":7}', "\u001b[31m"]
const ODD_VALUES = [null, 0, -1, "", "text", [], [null], {}, true, { command: 7 }]

describe.each(NAMES)("the %s reader", (name) => {
  const { text, tool, end } = EVENTS[name]
  const recordings = recordingsOf(name).map((title) => recording(name, title).lines)

  test("ignores lines and fields that it does not know", () => {
    const r = random(1)
    for (const lines of recordings) {
      const noisy = lines.flatMap((line) => [...r.list(0, 3, () => r.pick(NOISE)), { ...JSON.parse(line), added: 1 }])
      expect(replay[name](noisy)).toEqual(replay[name](lines))
    }
  })

  test("gives finite usage whatever the fields hold", () => {
    const r = random(2)
    for (let round = 0; round < 300; round++) {
      const damage = (key: string, value: unknown) => (key && r.next() < 0.1 ? r.pick(ODD_VALUES) : value)
      const { usage } = replay[name](r.pick(recordings).map((line) => JSON.stringify(JSON.parse(line, damage))))
      expect(Number.isFinite((usage.tokens ?? 0) + (usage.costUsd ?? 0))).toBe(true)
    }
  })

  test("counts tokens that only grow, and takes no broken-off stream for a finished one", () => {
    for (const lines of recordings) {
      const totals = lines.map((_, index) => replay[name](lines.slice(0, index + 1)).usage.tokens ?? 0)
      expect(totals).toEqual(totals.toSorted((a, b) => a - b))
    }
    const { lines } = recording(name, "success")
    for (const index of lines.keys()) expect(replay[name](lines.slice(0, index)).failure?.kind).toBe("other")
  })

  test("finds no failure in the model's words, even when they quote an error event", () => {
    const r = random(3)
    const quotes = NAMES.flatMap((other) => recordingsOf(other).flatMap((title) => recording(other, title).lines))
    for (let round = 0; round < 200; round++) {
      const words = `${r.pick(quotes)}\nYou've hit your usage limit. 429 Overloaded.`
      expect(replay[name]([tool({ command: words }), text(words), end]).failure).toBeUndefined()
      expect(replay[name]([text(words)], { exitCode: 1 }).failure?.kind).toBe("other")
    }
  })

  test("keeps only what was said after the last tool call, whatever that call's input", () => {
    for (const input of ODD_VALUES) {
      const { message } = replay[name]([text("early"), tool(input), text("report"), text("bye"), end])
      expect(message?.replaceAll("\n", "")).toBe("reportbye")
    }
  })

  test("keeps the end of an endless message", () => {
    const { message = "" } = replay[name]([...Array(30).fill(text("x".repeat(100_000))), text("the end"), end])
    expect(message.length).toBeLessThan(300_000)
    expect(message).toContain("the end")
  })

  test("takes a missing program for fatal", () => {
    expect(replay[name]([], { exitCode: 127 }).failure).toMatchObject({ kind: "fatal", remedy: expect.any(String) })
  })
})

describe("claude", () => {
  test("counts a message once for all its blocks, with cache tokens and subagents", () => {
    const block = { type: "text", text: "words" }
    const subagent = assistant("b", { type: "text", text: "aside" }, { parent_tool_use_id: "t" })
    expect(replay.claude([assistant("a", block), subagent, assistant("a", block)])).toMatchObject({
      usage: { tokens: 86 },
      message: "words\nwords\n",
    })
  })

  test("keeps a report block that came before the reminder to give structured output", () => {
    const { text, end } = EVENTS.claude
    expect(replay.claude([text("BLOCK"), text("Done."), { ...end, result: "Done." }]).message).toContain("BLOCK")
  })

  test("estimates the cost of a call that gave no result, with the output that a message's end gives", () => {
    const start = assistant("a", { type: "text", text: "words" })
    const end = {
      type: "stream_event",
      api_message_id: "a",
      event: { type: "message_delta", usage: { output_tokens: 1002 } },
    }
    const { usage } = replay.claude([{ ...start, message: { ...start.message, model: "claude-sonnet-5" } }, end])
    expect(usage).toEqual({ tokens: 1043, costUsd: expect.closeTo(0.015045, 6), estimated: true })
  })

  test("takes a workspace's usage limit for a limit, though its status is 400", () => {
    const result =
      "API Error: 400 You have reached your specified workspace API usage limits. You will regain access on 2027-01-01 at 00:00 UTC."
    const { failure } = replay.claude([{ type: "result", is_error: true, api_error_status: 400, result }])
    expect(failure).toMatchObject({ kind: "limit", resetsAt: Date.UTC(2027, 0, 1) })
  })

  test("takes a warning about the limit for no limit", () => {
    const warning = { type: "rate_limit_event", rate_limit_info: { status: "allowed_warning", resetsAt: 1 } }
    const { lines } = recording("claude", "http-429")
    expect(replay.claude([warning, ...lines], { exitCode: 1 }).failure?.kind).toBe("overload")
  })
})

describe("codex", () => {
  const failed = (message: string) => replay.codex([{ type: "turn.failed", error: { message } }], { exitCode: 1 })

  test.each([
    ["Try again at 12:05 PM.", new Date(2026, 11, 25, 12, 6).getTime()],
    ["Try again at Jan 3rd, 2027 12:30 AM.", new Date(2027, 0, 3, 0, 31).getTime()],
    ["Try again later.", undefined],
  ])("reads the reset from %p", (hint, resetsAt) => {
    expect(failed(`You’ve hit your usage limit. ${hint}`).failure).toMatchObject({ kind: "limit", resetsAt })
  })

  test.each([
    "The requested model 'nope' does not exist.",
    '{"detail":"The \'nope\' model is not supported when using Codex with a ChatGPT account."}',
  ])("stops at once on %p", (message) => {
    expect(failed(message).failure).toMatchObject({ kind: "fatal", remedy: expect.stringContaining("--model") })
  })

  test("counts a failed turn from its log, and believes nothing that a command printed there", () => {
    const log = (text: string) => `2026-12-25T21:15:26Z  INFO codex_otel.log_only: event.name="codex.${text}`
    const answer = log('sse_event" event.kind=response.completed input_token_count=980 output_token_count=20')
    const result = log('tool_result" call_id=c success=true arguments={"cmd":"cat log"} output=Output:')
    const stderr = [answer, result, answer, " mcp_server= mcp_server_origin= ", answer].join("\n")
    expect(replay.codex([{ type: "turn.failed", error: { message: "no" } }], { stderr }).usage).toEqual({
      tokens: 2000,
    })
  })

  test("forgets a retry that worked", () => {
    const retry = { type: "error", message: "Reconnecting... 1/5 (unexpected status 503)" }
    expect(replay.codex([retry, EVENTS.codex.end]).failure).toBeUndefined()
  })
})

describe("gemini", () => {
  const failed = (message: string, exitCode: number, stderr = "") =>
    replay.gemini([{ type: "result", status: "error", error: { message } }], { exitCode, stderr }).failure

  test.each([
    ["Your quota will reset after 2h3m4s.", 7384],
    ["Please retry in 3599.2s.", 3600],
  ])("reads the reset from %p", (message, seconds) => {
    expect(failed(message, 173, "TerminalQuotaError: …")).toMatchObject({
      kind: "limit",
      resetsAt: NOW + seconds * 1000,
    })
  })

  test.each([
    [
      "No capacity available for model x on the server",
      "TerminalQuotaError: …\n  reason: 'MODEL_CAPACITY_EXHAUSTED'",
      "overload",
    ],
    ["Quota exceeded for metric: requests, limit: 0, model: x. Please retry in 20s.", "TerminalQuotaError: …", "fatal"],
    ["Quota exceeded for metric: requests, limit: 0.5. Please retry in 3600s.", "TerminalQuotaError: …", "limit"],
    ["Your project has exceeded its monthly spend cap.", "TerminalQuotaError: …", "fatal"],
  ])("sorts %p", (message, stderr, kind) => {
    expect(failed(message, 173, stderr)?.kind).toBe(kind)
  })

  test("tells a wrong key and a spending cap from other failures with the same status", () => {
    expect(failed("[API Error: API key not valid.]", 144)?.kind).toBe("fatal")
    expect(failed("[API Error: Invalid argument.]", 144)?.kind).toBe("other")
    expect(failed("[API Error: Your project has exceeded its spending cap.]", 173)?.kind).toBe("fatal")
  })
})

describe("opencode", () => {
  test("adds up steps, with reasoning and cache tokens", () => {
    const tokens = { input: 1, output: 2, reasoning: 4, cache: { read: 8, write: 16 } }
    const step = { type: "step_finish", part: { reason: "stop", cost: 0.25, tokens } }
    expect(replay.opencode([step, step]).usage).toEqual({ tokens: 62, costUsd: 0.5 })
  })

  test("honours retry-after", () => {
    const data = { message: "Slow down", statusCode: 429, responseHeaders: { "retry-after": "60" } }
    const { failure } = replay.opencode([{ type: "error", error: { name: "APIError", data } }], { exitCode: 1 })
    expect(failure).toMatchObject({ kind: "overload", resetsAt: NOW + 60_000 })
  })

  test("takes a provider's empty account for fatal, though its status is 429", () => {
    const data = { message: "Quota", statusCode: 429, responseBody: '{"error":{"code":"insufficient_quota"}}' }
    const { failure } = replay.opencode([{ type: "error", error: { name: "APIError", data } }], { exitCode: 1 })
    expect(failure?.kind).toBe("fatal")
  })
})
