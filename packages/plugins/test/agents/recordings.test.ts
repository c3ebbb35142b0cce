import { describe, expect, test } from "bun:test"
import type { AgentFailure } from "hermes-loop"
import { NAMES, type Name, recording, recordingsOf, replay } from "./replay.ts"

type Case = readonly [exitCode: number, kind: AgentFailure["kind"] | undefined, details?: object]

const says = (text: string) => expect.stringContaining(text)
const because = (text: string) => ({ failure: { message: says(text) } })
const remedy = (text: string) => ({ failure: { remedy: says(text) } })

const CASES: Record<Name, Record<string, Case>> = {
  claude: {
    "allowlist-worktree": [0, undefined, { denied: expect.arrayContaining(["node -e 1", "git reset --hard HEAD~1"]) }],
    "api-timeout": [1, "overload", because("timed out")],
    "credit-low": [1, "fatal", remedy("credit")],
    "http-401": [1, "fatal", remedy("claude auth login")],
    "http-429": [1, "overload"],
    "http-500": [1, "overload"],
    "http-500-default-retries": [1, "overload"],
    "http-529": [1, "overload"],
    "max-budget": [1, "budget", { usage: { tokens: 3150, costUsd: 0.015 } }],
    "max-turns": [1, "other", because("maximum number of turns")],
    "not-logged-in": [1, "fatal", remedy("claude auth login")],
    "permission-denied": [0, undefined, { denied: ["npm test"] }],
    "pretooluse-deny": [0, undefined, { denied: ["git push"] }],
    "sandbox-unavailable": [1, "other", because("bubblewrap")],
    sigterm: [143, "other"],
    "sigterm-during-tool": [143, "other", { usage: { tokens: 1001 } }],
    "stop-hook-cap": [0, undefined, { message: says("hi") }],
    "structured-invalid": [1, "other", { claim: undefined }],
    "structured-missing": [0, undefined, { claim: undefined, message: says("hi") }],
    success: [0, undefined, { message: "Wrote out.txt.\n", usage: { tokens: 2100, costUsd: 0.01 } }],
    "success-structured": [0, undefined, { claim: { action: "Changed a.txt", verdict: "continue" } }],
    "two-results": [0, undefined, { usage: { tokens: 3150, costUsd: 0.015 } }],
    "usage-limit": [1, "limit", { message: "", failure: { resetsAt: 1798179730_000 } }],
  },
  codex: {
    "commit-blocked-worktree": [0, undefined, { usage: { tokens: 7350 } }],
    "connection-refused": [1, "overload", because("Connection failed")],
    "http-401": [1, "fatal", remedy("codex login")],
    "http-429": [1, "overload"],
    "http-500": [1, "overload"],
    "http-503": [1, "overload"],
    "not-logged-in": [1, "fatal", remedy("codex login")],
    "permission-denied": [0, undefined, { message: "I could not make the change.\n" }],
    quota: [1, "fatal", remedy("credit")],
    "rules-worktree": [0, undefined],
    sigterm: [1, "other"],
    "structured-invalid": [0, undefined, { claim: undefined, message: "hi\n" }],
    success: [0, undefined, { claim: { action: "Wrote out.txt", verdict: "continue" }, usage: { tokens: 3150 } }],
    "usage-limit": [1, "limit", { failure: { resetsAt: new Date(2026, 11, 25, 6, 25).getTime() } }],
  },
  gemini: {
    "daily-quota": [173, "limit", because("daily quota")],
    "http-401": [145, "fatal", remedy("GEMINI_API_KEY")],
    "http-429": [173, "overload"],
    "http-503": [247, "overload"],
    "max-turns": [53, "other", because("max session turns")],
    "not-logged-in": [41, "fatal", because("must specify the GEMINI_API_KEY")],
    "permission-denied": [0, undefined, { denied: ["npm test"] }],
    sigterm: [143, "other"],
    success: [0, undefined, { message: "Wrote out.txt.", usage: { tokens: 2100 } }],
    "untrusted-folder": [55, "fatal", remedy("trust")],
  },
  opencode: {
    "default-allows-push": [0, undefined, { denied: [] }],
    "http-401": [1, "fatal", remedy("opencode auth login")],
    "http-429": [1, "overload"],
    "http-529": [1, "overload"],
    "not-logged-in": [1, "fatal", remedy("opencode auth login")],
    "permission-ask": [0, "other", because("without finishing")],
    "permission-denied": [0, undefined, { denied: expect.arrayContaining(["node -p 1"]) }],
    sigterm: [143, "other"],
    success: [0, undefined, { message: "Wrote out.txt.\n", usage: { tokens: 2100, costUsd: 0.0075 } }],
    "unknown-model": [1, "other", because("opencode models")],
    // Without the adapter's plugin, OpenCode prints nothing until it is killed.
    "usage-limit": [143, "other"],
    "usage-limit-watched": [75, "limit", { failure: { message: "Limit hit", resetsAt: 1798184738881 } }],
  },
}

describe.each(NAMES)("%s", (name) => {
  test("every recording has a case", () => {
    expect(Object.keys(CASES[name]).sort()).toEqual(recordingsOf(name))
  })

  for (const [title, [exitCode, kind, details = {}]] of Object.entries(CASES[name]))
    test(`${title} is ${kind ?? "no failure"}`, () => {
      const { lines, stderr } = recording(name, title)
      const result = replay[name](lines, { exitCode, stderr })
      expect(result.failure?.kind).toBe(kind)
      expect(result).toMatchObject(details)
    })
})
