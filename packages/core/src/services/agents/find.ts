/** Finds an agent among those that the plugins offer. */
import * as Effect from "effect/Effect"
import { LoopError } from "../../domain/errors.ts"
import type { Agent } from "../../plugin/agent.ts"
import { agentNotOnPath, noAgentInstalled, unknownAgent } from "../../words/errors/driver.ts"

/** The built-in agents that run a command of the person's. */
export const BY_COMMAND = [
  { name: "command", key: "agentCmd", flag: "--agent-cmd" },
  { name: "acp", key: "acp", flag: "--acp" },
] as const

/** The agents that a name alone can choose. */
export const namedAgents = (agents: readonly Agent[]): Agent[] =>
  agents.filter(({ name }) => !BY_COMMAND.some((one) => one.name === name))

/** `AGENT[:MODEL]`. A model's name may hold colons of its own. */
export const parseFallback = (text: string): { readonly name: string; readonly model: string | undefined } => {
  const [name = "", ...model] = text.trim().split(":")
  return { name, model: model.join(":") || undefined }
}

const isOnPath = (program: string): boolean => Bun.which(program) !== null

export const findAgent = (agents: readonly Agent[], name: string | undefined): Effect.Effect<Agent, LoopError> => {
  const choices = namedAgents(agents)
    .map((agent) => agent.name)
    .join(", ")
  if (name === undefined) {
    const installed = agents.find(({ program }) => program !== undefined && isOnPath(program))
    return installed ? Effect.succeed(installed) : new LoopError(noAgentInstalled(choices))
  }
  const agent = agents.find((one) => one.name === name)
  if (!agent) return new LoopError(unknownAgent(name, choices))
  if (agent.program !== undefined && !isOnPath(agent.program)) return new LoopError(agentNotOnPath(agent.program))
  return Effect.succeed(agent)
}
