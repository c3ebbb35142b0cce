/** Answers an agent's permission requests from the same grants as the built-in agents work under. */
import type { ToolCallUpdate } from "@agentclientprotocol/sdk/unstable"
import type { AgentContext } from "@hermes-loop/core/plugin/agent.ts"
import * as Schema from "effect/Schema"
import { quote } from "../../runners/quote.ts"
import { judgeLine } from "../policy/judge.ts"
import { isInProject, mayWrite } from "../policy/paths.ts"
import { type Call, jsonDecoder, maybe, targetOf } from "../stream.ts"

const decodeInput = jsonDecoder(
  Schema.Struct({
    command: maybe(Schema.Union([Schema.String, Schema.Array(Schema.String)])),
    cwd: maybe(Schema.String),
    workdir: maybe(Schema.String),
    dir_path: maybe(Schema.String),
  }),
)

const inputOf = ({ rawInput }: ToolCallUpdate): ReturnType<typeof decodeInput> =>
  decodeInput(JSON.stringify(rawInput ?? {}))

/** The protocol has no field for a command. Agents put it in the tool's input, as a line or as words, or in the title. */
const commandOf = (call: ToolCallUpdate): string | undefined => {
  const command = inputOf(call)?.command ?? call.title ?? undefined
  if (typeof command !== "object") return command
  const [shell = "", flag = "", line] = command
  return command.length === 3 && /sh$/.test(shell) && /^-l?c$/.test(flag) ? line : command.map(quote).join(" ")
}

const pathsOf = ({ locations, content, rawInput }: ToolCallUpdate): string[] => {
  const named = [...(locations ?? []), ...(content ?? []).filter((part) => part.type === "diff")].map(
    ({ path }) => path,
  )
  return named.length > 0 ? named : [targetOf(rawInput) ?? []].flat()
}

export const callOf = (call: ToolCallUpdate): Call =>
  call.kind === "execute"
    ? { tool: "execute", shell: true, target: commandOf(call) }
    : { tool: call.kind ?? "other", shell: false, target: pathsOf(call)[0] ?? call.title ?? undefined }

/** What cannot be told to be within the grants is refused: the web, a change of mode, a tool of unknown kind. */
export const permits = (ctx: AgentContext, call: ToolCallUpdate): boolean => {
  switch (call.kind) {
    case "read":
    case "search":
    case "think":
      return true
    case "edit":
    case "delete":
    case "move":
      return pathsOf(call).length > 0 && pathsOf(call).every((path) => mayWrite(ctx, path))
    case "execute": {
      const input = inputOf(call)
      const folder = input?.cwd ?? input?.workdir ?? input?.dir_path
      return isInProject(ctx, folder ?? ".") && judgeLine(ctx, commandOf(call) ?? "", folder ?? ".") === "allowed"
    }
    default:
      return false
  }
}
