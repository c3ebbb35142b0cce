/** Reads Claude Code's transcript, one JSON row a line. Much that is not the person is also a `user` row there. */
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"

const optional = Schema.optional
const Struct = Schema.Struct
const Text = Schema.String
const Flag = optional(Schema.Boolean)
const Origin = optional(Struct({ kind: Text }))

const Row = Struct({
  type: Text,
  timestamp: Text,
  /** Hook feedback and the text of a skill. */
  isMeta: Flag,
  isCompactSummary: Flag,
  /** A subagent's row. */
  isSidechain: Flag,
  /** Names a sender such as a task notification. The person's rows have none, or `human`. */
  origin: Origin,
  message: optional(Struct({ content: Schema.Union([Text, Schema.Array(Struct({ type: Text }))]) })),
  attachment: optional(Struct({ type: Text, commandMode: optional(Text), isMeta: Flag, origin: Origin })),
})
type Row = typeof Row.Type

const decodeRow = Schema.decodeUnknownOption(Schema.fromJsonString(Row))

const isPerson = ({ type, message, attachment, ...row }: Row): boolean => {
  const { isMeta, origin } = attachment ?? row
  if (isMeta || row.isCompactSummary || (origin && origin.kind !== "human")) return false
  // What is typed while the agent works arrives as an attachment.
  if (attachment) return attachment.type === "queued_command" && attachment.commandMode !== "task-notification"
  if (type !== "user" || !message) return false
  return typeof message.content === "string" || !message.content.some((block) => block.type === "tool_result")
}

function* newestFirst(transcript: Buffer): Generator<Row> {
  for (let end = transcript.length; end > 0; ) {
    const lineBreak = transcript.lastIndexOf("\n", end - 1)
    const row = decodeRow(transcript.toString("utf8", lineBreak + 1, end))
    if (Option.isSome(row) && !row.value.isSidechain) yield row.value
    end = lineBreak
  }
}

/**
 * Whether the person has spoken since the agent made the call that began at `since`. It goes by the order of rows: a
 * message that was typed just before the call bears an earlier time, yet reaches the agent after it.
 */
export const personSpokeSince = (transcript: Buffer, since: number): boolean => {
  for (const row of newestFirst(transcript)) {
    if (isPerson(row)) return true
    if (row.type === "assistant" && Date.parse(row.timestamp) <= since) return false
  }
  // The call is not there, so this transcript cannot show that the person was silent.
  return true
}
