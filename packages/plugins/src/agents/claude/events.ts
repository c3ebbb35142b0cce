/** The parts of Claude Code's stream that the loop reads. */
import * as Schema from "effect/Schema"
import { maybe } from "../stream.ts"
import { MessageUsage } from "./usage.ts"

const Text = maybe(Schema.String)
const Count = maybe(Schema.Finite)

export const Assistant = Schema.Struct({
  type: Schema.Literal("assistant"),
  /** Set on a subagent's messages. */
  parent_tool_use_id: Text,
  /** Set on a message that the CLI wrote in place of the model's. */
  error: Text,
  message: Schema.Struct({
    id: Schema.String,
    model: Text,
    content: Schema.Array(
      Schema.Struct({ type: Schema.String, id: Text, text: Text, name: Text, input: maybe(Schema.Unknown) }),
    ),
    usage: maybe(MessageUsage),
  }),
})

const ModelUsage = Schema.Struct({
  inputTokens: Count,
  outputTokens: Count,
  cacheReadInputTokens: Count,
  cacheCreationInputTokens: Count,
})

export const Result = Schema.Struct({
  type: Schema.Literal("result"),
  subtype: Text,
  is_error: maybe(Schema.Boolean),
  result: Text,
  errors: maybe(Schema.Array(Schema.String)),
  api_error: Text,
  api_error_status: Count,
  structured_output: maybe(Schema.Unknown),
  total_cost_usd: Count,
  modelUsage: maybe(Schema.Record(Schema.String, ModelUsage)),
  permission_denials: maybe(Schema.Array(Schema.Struct({ tool_name: Schema.String, tool_input: Schema.Unknown }))),
})

export const Event = Schema.Union([
  Assistant,
  Result,
  Schema.Struct({
    type: Schema.Literal("user"),
    message: Schema.Struct({
      content: Schema.Array(
        Schema.Struct({ tool_use_id: Text, is_error: maybe(Schema.Boolean), content: Schema.Unknown }),
      ),
    }),
  }),
  Schema.Struct({
    type: Schema.Literal("system"),
    subtype: Schema.Literal("api_retry"),
    error: Text,
    retry_delay_ms: Count,
  }),
  Schema.Struct({
    type: Schema.Literal("system"),
    subtype: Schema.Literal("permission_denied"),
    tool_use_id: Schema.String,
  }),
  Schema.Struct({
    type: Schema.Literal("stream_event"),
    api_message_id: Schema.String,
    event: Schema.Struct({ usage: MessageUsage }),
  }),
  Schema.Struct({
    type: Schema.Literal("rate_limit_event"),
    rate_limit_info: Schema.Struct({ status: Schema.String, resetsAt: Count }),
  }),
])
