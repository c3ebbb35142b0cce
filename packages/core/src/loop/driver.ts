/** Chooses the agent of a headless loop, and the settings that it works under. */
import * as Effect from "effect/Effect"
import { DEFAULT_DRIVER, type Driver } from "../domain/contract.ts"
import { LoopError, UsageError } from "../domain/errors.ts"
import type { DriverSettings } from "../domain/requests.ts"
import { extended } from "../domain/terms.ts"
import type { Agent } from "../plugin/agent.ts"
import { Registry } from "../plugin/Registry.ts"

/** The built-in agents that run a command of the person's. */
const BY_COMMAND = [
  { name: "command", key: "agentCmd", flag: "--agent-cmd" },
  { name: "acp", key: "acp", flag: "--acp" },
] as const

const MEASURED = [
  { cap: "maxCost", measure: "costUsd", flag: "--max-cost", en: "cost", ko: "비용" },
  { cap: "maxTokens", measure: "tokens", flag: "--max-tokens", en: "tokens", ko: "토큰 사용량" },
] as const

/** The agents that a name alone can choose. */
export const namedAgents = (agents: readonly Agent[]): Agent[] =>
  agents.filter(({ name }) => !BY_COMMAND.some((one) => one.name === name))

const installed = ({ program }: Agent): boolean => program === undefined || Bun.which(program) !== null

/** The agent that the settings ask for, by its name or by its command. */
const askedFor = (settings: DriverSettings): Effect.Effect<string | undefined, UsageError> => {
  const commands = BY_COMMAND.filter(({ key }) => settings[key] !== undefined)
  const names = new Set([settings.agent ?? [], commands.map(({ name }) => name)].flat())
  if (names.size < 2) return Effect.succeed([...names][0])
  return new UsageError({
    message: "More than one agent is named.",
    remedy: "Give only one of --agent, --agent-cmd and --acp.",
    ko: { message: "에이전트를 둘 이상 지정했습니다.", remedy: "--agent, --agent-cmd, --acp 중 하나만 쓰세요." },
  })
}

export const pickAgent = (agents: readonly Agent[], name: string | undefined): Effect.Effect<Agent, LoopError> => {
  const names = namedAgents(agents)
    .map((agent) => agent.name)
    .join(", ")
  const agent = agents.find((one) =>
    name === undefined ? one.program !== undefined && installed(one) : one.name === name,
  )
  if (agent && installed(agent)) return Effect.succeed(agent)
  if (agent)
    return new LoopError({
      message: `${agent.program} is not on PATH.`,
      remedy: "Install it, or choose another --agent.",
      ko: { message: `PATH에 ${agent.program}이(가) 없습니다.`, remedy: "설치하거나 다른 --agent를 고르세요." },
    })
  if (name === undefined)
    return new LoopError({
      message: "No agent is installed.",
      remedy: `Install one of ${names}, or name any command with --agent-cmd.`,
      ko: {
        message: "설치된 에이전트가 없습니다.",
        remedy: `${names} 중 하나를 설치하거나 --agent-cmd로 명령을 지정하세요.`,
      },
    })
  return new LoopError({
    message: `There is no agent "${name}".`,
    remedy: `Give --agent one of ${names}, or use --agent-cmd.`,
    ko: {
      message: `"${name}" 에이전트가 없습니다.`,
      remedy: `--agent에 ${names} 중 하나를 주거나 --agent-cmd를 쓰세요.`,
    },
  })
}

const whyUnworkable = (driver: Driver, agent: Agent, builtIn: boolean): LoopError | undefined => {
  const lacking = BY_COMMAND.find(({ name, key }) => builtIn && name === agent.name && !driver[key]?.trim())
  if (lacking)
    return new LoopError({
      message: `The agent "${agent.name}" has no command to run.`,
      remedy: `Give it with ${lacking.flag}.`,
      ko: { message: `"${agent.name}" 에이전트가 실행할 명령이 없습니다.`, remedy: `${lacking.flag}로 지정하세요.` },
    })
  if (builtIn && agent.name === "command" && driver.permissions === "narrow")
    return new LoopError({
      message: "--permissions narrow cannot be kept: an --agent-cmd runs with all of your permissions.",
      remedy: "Limit the agent in its own command and give --permissions developer, or use --agent or --acp.",
      ko: {
        message: "--permissions narrow를 지킬 수 없습니다. --agent-cmd는 사용자의 모든 권한으로 실행됩니다.",
        remedy: "그 명령 안에서 권한을 제한하고 --permissions developer를 주거나, --agent 또는 --acp를 쓰세요.",
      },
    })
  const unkept = MEASURED.find(({ cap, measure }) => driver[cap] && !agent.measures?.includes(measure))
  if (!unkept) return undefined
  const others = `${agent.measures?.includes("tokens") ? "--max-tokens, " : ""}--max-time`
  return new LoopError({
    message: `${unkept.flag} cannot be kept: the agent "${agent.name}" does not report ${unkept.en}.`,
    remedy: `Use ${others} or --max-iter instead. \`${unkept.flag} 0\` lifts a remembered cap.`,
    ko: {
      message: `${unkept.flag} 한도를 지킬 수 없습니다. "${agent.name}" 에이전트가 ${unkept.ko}을 알려 주지 않습니다.`,
      remedy: `대신 ${others}, --max-iter 중 하나를 쓰세요. 기억된 한도는 \`${unkept.flag} 0\`으로 풉니다.`,
    },
  })
}

/** New settings over remembered ones. It fails before anything is spent if the agent cannot work under them. */
export const chooseDriver = Effect.fnUntraced(function* (
  remembered: Driver | null,
  settings: DriverSettings,
): Effect.fn.Return<{ driver: Driver; agent: Agent }, LoopError | UsageError, Registry> {
  const given: DriverSettings = Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined))
  const { agents, plugins } = yield* Registry
  const agent = yield* pickAgent(agents, (yield* askedFor(given)) ?? remembered?.agent)
  // A model's name means nothing to another agent.
  const kept = remembered?.agent === agent.name ? remembered : { ...remembered, model: null, agentCmd: null, acp: null }
  const merged: Driver = { ...DEFAULT_DRIVER, ...kept, ...given, agent: agent.name }
  const driver: Driver = {
    ...merged,
    allow: extended(remembered?.allow ?? [], given.allow),
    maxCost: merged.maxCost || null,
    maxTokens: merged.maxTokens || null,
    maxTime: merged.maxTime || null,
    idleTimeout: merged.idleTimeout || null,
  }
  // A plugin may have an agent of its own named "acp".
  const builtIn = plugins.some((plugin) => plugin.name === "agents" && plugin.agents?.includes(agent))
  const refusal = whyUnworkable(driver, agent, builtIn)
  return refusal ? yield* refusal : { driver, agent }
})
