/** What the model providers' errors mean, whichever CLI passes them on. */
import type { AgentFailure } from "@hermes-loop/core/plugin/agent.ts"
import type { Words } from "../words/agents.ts"

export interface Occasion {
  readonly say: Words
  /** Unix milliseconds. */
  readonly at: number
}

export const billingFailure = (message: string, say: Words): AgentFailure => ({
  kind: "fatal",
  message,
  remedy: say.billing,
})

/** As in "will reset after 2h3m4s", "retry in 3600.5s" and "regain access on 2027-01-01 at 00:00 UTC". */
export const retryTime = (message: string, now: number): number | undefined => {
  const [, day, clock] = /regain access on (\d{4}-\d\d-\d\d) at (\d\d:\d\d) UTC/.exec(message) ?? []
  if (day) return Date.parse(`${day}T${clock}Z`) || undefined
  const [, hours = 0, minutes = 0, seconds = 0] =
    /(?:reset after|retry after|retry in|try again in) (?=\d)(?:(\d+)h)?(?:(\d+)m(?!s))?(?:(\d+(?:\.\d+)?) ?s)?/i.exec(
      message,
    ) ?? []
  const wait = Math.ceil((Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds))
  return wait > 0 ? now + wait * 1000 : undefined
}

/** A `retry-after` header holds seconds or a date. */
export const retryAfter = (header: string | undefined, now: number): number | undefined =>
  header === undefined
    ? undefined
    : (/^[\d.]+$/.test(header) ? now + Number(header) * 1000 : Date.parse(header)) || undefined

const UNKNOWN_MODEL =
  /model_not_found|\bmodel\b.{0,80}\b(does not exist|not found|is not supported)|(unknown|invalid|unsupported) model\b/i

/** What the status of the model's API means, where the CLI says nothing more exact. */
export const apiFailure = (
  status: number | null | undefined,
  message: string,
  agent: keyof Words["login"],
  { say, at }: Occasion,
): AgentFailure => {
  const resetsAt = retryTime(message, at)
  // Anthropic answers a workspace's or an account's own usage limit with 400.
  if (/API usage limits?\b/.test(message)) return { kind: "limit", message, resetsAt }
  if (status === 404 || UNKNOWN_MODEL.test(message)) return { kind: "fatal", message, remedy: say.model }
  if (status === 401 || status === 403) return { kind: "fatal", message, remedy: say.login[agent] }
  if (status === 402) return billingFailure(message, say)
  const passing = status === 408 || status === 429 || (status ?? 0) >= 500
  return passing ? { kind: "overload", message, resetsAt } : { kind: "other", message }
}
