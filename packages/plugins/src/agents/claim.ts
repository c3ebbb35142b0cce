/** The report block as structured output, for the CLIs that can ask for it. */

import type { Claim } from "@hermes-loop/core/plugin/agent.ts"
import * as Schema from "effect/Schema"
import { maybe } from "./stream.ts"

const VERDICTS = ["continue", "goal-met", "blocked"] as const

/** The caller says what is required, because strict mode at OpenAI wants every property to be. */
export const claimJsonSchema = (required: readonly (keyof Claim)[]): string =>
  JSON.stringify({
    type: "object",
    properties: {
      action: { type: "string", description: "One line on what was done" },
      verdict: { type: "string", enum: VERDICTS },
      next: { type: "string", description: "One line for the next iteration, or empty" },
      testChanges: { type: "string", description: "Why starting tests had to change, or empty if none did" },
      dispute: { type: "string", description: "Why the hidden tests that you were shown are wrong, or empty" },
      title: { type: "string", description: "The commit subject for the whole work, or empty until the goal is met" },
      summary: { type: "string", description: "The pull request's description in Markdown, or empty until then" },
    },
    required,
    additionalProperties: false,
  })

const decode = Schema.decodeUnknownOption(
  Schema.Struct({
    action: Schema.String,
    verdict: Schema.Literals(VERDICTS),
    next: maybe(Schema.String),
    testChanges: maybe(Schema.String),
    dispute: maybe(Schema.String),
    title: maybe(Schema.String),
    summary: maybe(Schema.String),
  }),
)

export const toClaim = (output: unknown): Claim | undefined => {
  const decoded = decode(output)
  if (decoded._tag === "None") return undefined
  const { action, verdict, next, testChanges, dispute, title, summary } = decoded.value
  return {
    action,
    verdict,
    ...(next && { next }),
    ...(testChanges && { testChanges }),
    ...(dispute && { dispute }),
    ...(title && { title }),
    ...(summary && { summary }),
  }
}
