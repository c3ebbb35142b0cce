/** The run-time side of an agent and of what it gives. */
import * as Schema from "effect/Schema"
import type { Agent, AgentResult } from "./agent.ts"
import { fn, Name, Verdict } from "./schemas.ts"

const optional = Schema.optional
const Strings = Schema.Array(Schema.String)

export const AgentResultSchema: Schema.Decoder<AgentResult> = Schema.Struct({
  claim: optional(
    Schema.Struct({
      action: Schema.String,
      verdict: Verdict,
      next: optional(Schema.String),
      testChanges: optional(Schema.String),
      dispute: optional(Schema.String),
      title: optional(Schema.String),
      summary: optional(Schema.String),
    }),
  ),
  message: optional(Schema.String),
  failure: optional(
    Schema.Struct({
      kind: Schema.Literals(["limit", "overload", "fatal", "budget", "other"]),
      message: Schema.String,
      remedy: optional(Schema.String),
      resetsAt: optional(Schema.Finite),
    }),
  ),
  denied: optional(Strings),
  forbidden: optional(Strings),
})

export const AgentSchema = Schema.Struct({
  name: Name,
  run: fn<Agent["run"]>(),
  program: optional(Schema.String),
  writes: optional(fn<NonNullable<Agent["writes"]>>()),
  measures: optional(Schema.Array(Schema.Literals(["tokens", "costUsd"]))),
  ownSandbox: optional(Schema.Boolean),
  structuredClaim: optional(Schema.Boolean),
  login: optional(fn<NonNullable<Agent["login"]>>()),
})
