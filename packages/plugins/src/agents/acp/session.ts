/** `--acp`: one session with any agent that speaks the Agent Client Protocol. */
import { createRequire } from "node:module"
import { dirname } from "node:path"
import type * as Acp from "@agentclientprotocol/sdk/unstable"
import type { AgentContext, AgentFailure, AgentResult } from "@hermes-loop/core/plugin/agent.ts"
import type { ExecResult, RunningProcess } from "@hermes-loop/core/plugin/exec.ts"
import { type Words, wordsIn } from "../../words/agents.ts"
import { passOn, promptWith } from "../drive.ts"
import { cannotStart, withOutput } from "../exit.ts"
import { apiFailure, billingFailure, retryTime } from "../failures.ts"
import { describeGrants } from "../grants.ts"
import { sortDenials } from "../policy/judge.ts"
import { doing, EMPTY, refused, said, type Transcript, used } from "../stream.ts"
import { callOf, permits } from "./permission.ts"

/** Required from where it is installed: bundled, it would make every other command slower to start. */
const acp: typeof Acp = createRequire(import.meta.url)("@agentclientprotocol/sdk/unstable")

const AUTH_REQUIRED = -32000

/** The protocol leaves it to the agent when to ask. OpenCode never does unless it is told to, and ends at the first no. */
const ASKING = {
  OPENCODE_PERMISSION:
    process.env.OPENCODE_PERMISSION ??
    JSON.stringify({ edit: "ask", bash: "ask", webfetch: "ask", external_directory: "allow" }),
  OPENCODE_CONFIG_CONTENT:
    process.env.OPENCODE_CONFIG_CONTENT ?? JSON.stringify({ experimental: { continue_loop_on_deny: true } }),
}

/** The protocol has a code only for a missing login. All else is the provider's own error, passed on in some form. */
const failureOf = (error: Acp.RequestError, say: Words): AgentFailure => {
  const message = withOutput(error.message, error.data ? JSON.stringify(error.data) : "")
  if (error.code === AUTH_REQUIRED) return { kind: "fatal", message, remedy: say.login.acp }
  if (/credit balance|insufficient_quota|spend(ing)? cap/i.test(message)) return billingFailure(message, say)
  if (/usage[ _]?limit|daily quota/i.test(message))
    return { kind: "limit", message, resetsAt: retryTime(message, Date.now()) }
  const named =
    /(?:status|code|error)\W{1,4}([45]\d\d)\b/i.exec(message)?.[1] ?? (/overloaded|rate.limit/i.test(message) ? 429 : 0)
  return apiFailure(error.code > 0 ? error.code : Number(named), message, "acp", { say, at: Date.now() })
}

/** An agent that never answered is the wrong command, and calling it again would not help. */
const brokeOff = (greeted: boolean, { exitCode, stdout, stderr }: ExecResult, say: Words): AgentFailure => {
  const message = withOutput(say.exited(say.agentCommand, exitCode), greeted ? "" : stdout, stderr)
  if (greeted) return { kind: "other", message }
  return { kind: "fatal", message, remedy: cannotStart(exitCode) ? say.checkCommand("--acp") : say.notAcp }
}

const chooseModel = async (
  agent: Acp.ClientContext,
  { sessionId, configOptions }: Acp.NewSessionResponse,
  model: string,
  say: Words,
): Promise<AgentFailure | undefined> => {
  const option = configOptions?.find(({ category }) => category === "model")
  const values = (option?.type === "select" ? option.options : [])
    .flatMap((one) => ("options" in one ? one.options : one))
    .map(({ value }) => value)
  if (!option || !values.includes(model))
    return { kind: "fatal", message: say.acpModel(model, values.slice(0, 30).join(", ")), remedy: say.acpModelRemedy }
  await agent.request(acp.methods.agent.session.setConfigOption, { sessionId, configId: option.id, value: model })
  return undefined
}

const EXIT_WAIT_MS = 2000

/** An agent exits at the end of its input. Whatever it leaves running is then told from its own processes, and named. */
const hangUp = async (child: RunningProcess): Promise<void> => {
  const timer = setTimeout(child.stop, EXIT_WAIT_MS)
  await child.stdin.close().catch(() => {})
  await child.exited.finally(() => clearTimeout(timer))
}

export const run = async (ctx: AgentContext): Promise<AgentResult> => {
  const say = wordsIn(ctx.lang)
  const child = ctx.spawn(ctx.command ?? "", { env: ASKING })
  // An update, and a request, may give only what has changed in a tool call.
  const calls = new Map<string, Acp.ToolCallUpdate>()
  const merged = (update: Acp.ToolCallUpdate): Acp.ToolCallUpdate => {
    const call = { ...calls.get(update.toolCallId), ...update }
    if (call.status === "completed" || call.status === "failed") calls.delete(call.toolCallId)
    else calls.set(call.toolCallId, call)
    return call
  }
  let [state, greeted] = [EMPTY, false]
  const become = (next: Transcript): void => {
    passOn(ctx, state, next)
    state = next
  }

  const onUpdate = (update: Acp.SessionUpdate): void => {
    if (update.sessionUpdate === "agent_message_chunk" && update.content.type === "text")
      become(said(state, update.content.text))
    if (update.sessionUpdate === "tool_call") become(used(state, merged(update).title ?? ""))
    if (update.sessionUpdate === "tool_call_update") become(doing(state, merged(update).title ?? ""))
    if (update.sessionUpdate === "usage_update" && update.cost?.currency === "USD")
      become({ ...state, usage: { ...state.usage, costUsd: update.cost.amount } })
  }

  const answer = ({ toolCall, options }: Acp.RequestPermissionRequest): Acp.RequestPermissionResponse => {
    const call = merged(toolCall)
    // Never "always": the agent would store that, and it would outlast the loop.
    const yes = permits(ctx, call) && options.find(({ kind }) => kind === "allow_once")
    if (!yes) become(refused(state, callOf(call)))
    const option = yes || options.find(({ kind }) => kind === "reject_once")
    return { outcome: option ? { outcome: "selected", optionId: option.optionId } : { outcome: "cancelled" } }
  }

  const converse = async (agent: Acp.ClientContext): Promise<AgentFailure | undefined> => {
    const { agentCapabilities } = await agent.request(acp.methods.agent.initialize, {
      protocolVersion: acp.PROTOCOL_VERSION,
      clientCapabilities: {},
    })
    greeted = true
    const further = ctx.goalFile && agentCapabilities?.sessionCapabilities?.additionalDirectories
    const session = await agent.request(acp.methods.agent.session.new, {
      cwd: ctx.cwd,
      mcpServers: [],
      ...(further && { additionalDirectories: [dirname(ctx.goalFile)] }),
    })
    const unknownModel = ctx.model && (await chooseModel(agent, session, ctx.model, say))
    if (unknownModel) return unknownModel
    const { stopReason, usage } = await agent.request(acp.methods.agent.session.prompt, {
      sessionId: session.sessionId,
      prompt: [{ type: "text", text: promptWith(ctx, describeGrants(ctx)) }],
    })
    // Some agents count only their last request.
    if (usage) become({ ...state, usage: { ...state.usage, tokens: usage.totalTokens, estimated: true } })
    return stopReason === "end_turn"
      ? undefined
      : { kind: "other", message: `${say.unfinished(say.agentCommand)} (${stopReason})` }
  }

  const failure = await acp
    .client({ name: "hermes-loop" })
    .onNotification(acp.methods.client.session.update, ({ params }) => onUpdate(params.update))
    .onRequest(acp.methods.client.session.requestPermission, ({ params }) => answer(params))
    .connectWith(acp.ndJsonStream(child.stdin, child.stdout), converse)
    .catch(async (error) =>
      error instanceof acp.RequestError && (greeted || error.code === AUTH_REQUIRED)
        ? failureOf(error, say)
        : brokeOff(greeted, await child.stop(), say),
    )
  await hangUp(child)
  if (state.message) ctx.log(state.message.trimEnd())
  return { message: state.message, failure, ...sortDenials(ctx, state) }
}
