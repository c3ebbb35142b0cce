import type { AgentFailure } from "hermes-loop"

/** By agent: how a person logs in. */
export const LOGIN = {
  claude: "Run `claude auth login`, or set ANTHROPIC_API_KEY.",
  codex: "Run `codex login`.",
  gemini: "Run `gemini` once and sign in, or set GEMINI_API_KEY.",
  opencode: "Run `opencode auth login`, or set your provider's API key.",
} as const

export const billingFailure = (message: string): AgentFailure => ({
  kind: "fatal",
  message,
  remedy: "Add credit or raise the spending cap of the account, or choose another --agent.",
})

/** What the status of the model's API means, where the CLI says nothing more exact. */
export const httpFailure = (status: number | null | undefined, message: string, login: string): AgentFailure => {
  if (status === 401 || status === 403) return { kind: "fatal", message, remedy: login }
  if (status === 402) return billingFailure(message)
  if (status === 404) return { kind: "fatal", message, remedy: "Name a model that the account can use with --model." }
  const passing = status === 408 || status === 429 || (status ?? 0) >= 500
  return { kind: passing ? "overload" : "other", message }
}
