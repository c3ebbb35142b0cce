/** Chooses the agent of a headless loop, and the settings that it works under. */

import { existsSync } from "node:fs"
import { homedir } from "node:os"
import { resolve } from "node:path"
import * as Effect from "effect/Effect"
import { DEFAULT_DRIVER, type Driver } from "../domain/contract.ts"
import { LoopError, UsageError } from "../domain/errors.ts"
import type { DriverSettings } from "../domain/requests.ts"
import { extended } from "../domain/terms.ts"
import type { Agent } from "../plugin/agent.ts"
import { Registry } from "../plugin/Registry.ts"
import { Agents } from "../services/Agents.ts"
import { BY_COMMAND, parseFallback } from "../services/agents/find.ts"
import {
  agentLacksCommand,
  capNotMeasured,
  commandCannotBeNarrow,
  fallbackNeedsAName,
  notWritable,
  severalAgents,
} from "../words/errors/driver.ts"

const MEASURED = [
  { cap: "maxCost", measure: "costUsd", flag: "--max-cost" },
  { cap: "maxTokens", measure: "tokens", flag: "--max-tokens" },
] as const

/** The agent that the settings ask for, by its name or by its command. */
const askedFor = (settings: DriverSettings): Effect.Effect<string | undefined, UsageError> => {
  const commands = BY_COMMAND.filter(({ key }) => settings[key] !== undefined)
  const names = new Set([settings.agent ?? [], commands.map(({ name }) => name)].flat())
  if (names.size < 2) return Effect.succeed([...names][0])
  return new UsageError(severalAgents())
}

const whyUnworkable = (driver: Driver, agent: Agent, builtIn: boolean): LoopError | undefined => {
  const lacking = BY_COMMAND.find(({ name, key }) => builtIn && name === agent.name && !driver[key]?.trim())
  if (lacking) return new LoopError(agentLacksCommand(agent.name, lacking.flag))
  if (builtIn && agent.name === "command" && driver.permissions === "narrow")
    return new LoopError(commandCannotBeNarrow())
  const unkept = MEASURED.find(({ cap, measure }) => driver[cap] && !agent.measures?.includes(measure))
  if (!unkept) return undefined
  const others = `${agent.measures?.includes("tokens") ? "--max-tokens, " : ""}--max-time`
  return new LoopError(capNotMeasured(unkept.flag, unkept.measure, agent.name, others))
}

/** A config file has no shell to expand its `~`. */
const absolute = (path: string): string => resolve(path.replace(/^~(?=\/|$)/, homedir()))

/** New settings over remembered ones. It fails before anything is spent if the agent cannot work under them. */
export const chooseDriver = Effect.fnUntraced(function* (
  remembered: Driver | null,
  settings: DriverSettings,
): Effect.fn.Return<{ driver: Driver; agent: Agent }, LoopError | UsageError, Agents | Registry> {
  const given: DriverSettings = Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined))
  const agents = yield* Agents
  const { plugins } = yield* Registry
  const agent = yield* agents.find((yield* askedFor(given)) ?? remembered?.agent)
  // A model's name means nothing to another agent.
  const kept = remembered?.agent === agent.name ? remembered : { ...remembered, model: null, agentCmd: null, acp: null }
  const merged: Driver = { ...DEFAULT_DRIVER, ...kept, ...given, agent: agent.name }
  const driver: Driver = {
    ...merged,
    allow: extended(remembered?.allow ?? [], given.allow),
    writable: extended(remembered?.writable ?? [], given.writable?.map(absolute)),
    maxCost: merged.maxCost || null,
    maxTokens: merged.maxTokens || null,
    maxTime: merged.maxTime || null,
    idleTimeout: merged.idleTimeout || null,
  }
  const missing = given.writable?.map(absolute).find((path) => !existsSync(path))
  if (missing) return yield* new LoopError(notWritable(missing))

  // A plugin may have an agent of its own named "acp".
  const isBuiltIn = (one: Agent): boolean =>
    plugins.some((plugin) => plugin.name === "agents" && plugin.agents?.includes(one))
  const fallbacks = yield* Effect.forEach(driver.fallback, (text) => agents.find(parseFallback(text).name))
  const byCommand = fallbacks.find((one) => isBuiltIn(one) && BY_COMMAND.some(({ name }) => name === one.name))
  if (byCommand) return yield* new LoopError(fallbackNeedsAName(byCommand.name))
  const [refusal] = [agent, ...fallbacks].flatMap((one) => whyUnworkable(driver, one, isBuiltIn(one)) ?? [])
  return refusal ? yield* refusal : { driver, agent }
})
