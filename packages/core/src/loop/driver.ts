import * as Effect from "effect/Effect"
import { DEFAULT_DRIVER, type Driver } from "../domain/contract.ts"
import { LoopError } from "../domain/errors.ts"
import { extended } from "../domain/terms.ts"
import type { Agent } from "../plugin/agent.ts"
import { Registry } from "../plugin/Registry.ts"

export type DriverSettings = { readonly [Key in keyof Driver]?: NonNullable<Driver[Key]> }

const MEASURED = [
  ["maxCost", "costUsd", "--max-cost"],
  ["maxTokens", "tokens", "--max-tokens"],
] as const

const installed = ({ program }: Agent): boolean => program === undefined || Bun.which(program) !== null

const pick = (agents: readonly Agent[], name: string | undefined): Effect.Effect<Agent, LoopError> => {
  const names = agents.flatMap(({ name }) => (name === "command" ? [] : name)).join(", ")
  const agent = agents.find((one) =>
    name === undefined ? one.program !== undefined && installed(one) : one.name === name,
  )
  const refuse = (message: string, remedy: string): Effect.Effect<never, LoopError> =>
    Effect.fail(new LoopError({ message, remedy }))
  if (!agent && name === undefined)
    return refuse("No agent is installed.", `Install one of ${names}, or name any command with --agent-cmd.`)
  if (!agent) return refuse(`There is no agent "${name}".`, `Give --agent one of ${names}, or use --agent-cmd.`)
  return installed(agent)
    ? Effect.succeed(agent)
    : refuse(`${agent.program} is not on PATH.`, "Install it, or choose another --agent.")
}

/** New settings over remembered ones. It fails before anything is spent if the agent cannot work under them. */
export const chooseDriver = Effect.fnUntraced(function* (
  remembered: Driver | null,
  settings: DriverSettings,
): Effect.fn.Return<{ driver: Driver; agent: Agent }, LoopError, Registry> {
  const given: DriverSettings = Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined))
  const agent = yield* pick((yield* Registry).agents, given.agent ?? remembered?.agent)
  // A model's name means nothing to another agent.
  const kept = remembered?.agent === agent.name ? remembered : { ...remembered, model: null, agentCmd: null }
  const driver: Driver = {
    ...DEFAULT_DRIVER,
    ...kept,
    ...given,
    agent: agent.name,
    allow: extended(remembered?.allow ?? [], given.allow),
  }
  for (const [cap, measure, flag] of MEASURED) {
    if (!driver[cap] || agent.measures?.includes(measure)) continue
    return yield* new LoopError({
      message: `${flag} cannot be kept: the agent "${agent.name}" does not report ${measure === "tokens" ? "tokens" : "cost"}.`,
      remedy: `Use ${agent.measures?.includes("tokens") ? "--max-tokens, " : ""}--max-time or --max-iter instead. \`${flag} 0\` lifts a remembered cap.`,
    })
  }
  return {
    driver: {
      ...driver,
      maxCost: driver.maxCost || null,
      maxTokens: driver.maxTokens || null,
      maxTime: driver.maxTime || null,
    },
    agent,
  }
})
