/** No agent can be chosen, or the chosen one cannot work under these settings. */
import type { Explained } from "../../domain/errors.ts"

export const severalAgents = (): Explained => ({
  message: "More than one agent is named.",
  remedy: "Give only one of --agent, --agent-cmd and --acp.",
  ko: { message: "에이전트를 둘 이상 지정했습니다.", remedy: "--agent, --agent-cmd, --acp 중 하나만 쓰세요." },
})

export const agentNotOnPath = (program: string): Explained => ({
  message: `${program} is not on PATH.`,
  remedy: "Install it, or choose another --agent.",
  ko: { message: `PATH에 ${program}이(가) 없습니다.`, remedy: "설치하거나 다른 --agent를 고르세요." },
})

export const noAgentInstalled = (names: string): Explained => ({
  message: "No agent is installed.",
  remedy: `Install one of ${names}, or name any command with --agent-cmd.`,
  ko: {
    message: "설치된 에이전트가 없습니다.",
    remedy: `${names} 중 하나를 설치하거나 --agent-cmd로 명령을 지정하세요.`,
  },
})

export const unknownAgent = (name: string, names: string): Explained => ({
  message: `There is no agent "${name}".`,
  remedy: `Give --agent one of ${names}, or use --agent-cmd.`,
  ko: {
    message: `"${name}" 에이전트가 없습니다.`,
    remedy: `--agent에 ${names} 중 하나를 주거나 --agent-cmd를 쓰세요.`,
  },
})

export const agentLacksCommand = (name: string, flag: string): Explained => ({
  message: `The agent "${name}" has no command to run.`,
  remedy: `Give it with ${flag}.`,
  ko: { message: `"${name}" 에이전트가 실행할 명령이 없습니다.`, remedy: `${flag}로 지정하세요.` },
})

export const commandCannotBeNarrow = (): Explained => ({
  message: "--permissions narrow cannot be enforced: an --agent-cmd runs with all of your permissions.",
  remedy: "Limit the agent in its own command and give --permissions developer, or use --agent or --acp.",
  ko: {
    message: "--permissions narrow를 지킬 수 없습니다. --agent-cmd는 사용자의 모든 권한으로 실행됩니다.",
    remedy: "그 명령 안에서 권한을 제한하고 --permissions developer를 주거나, --agent 또는 --acp를 쓰세요.",
  },
})

const MEASURES = { costUsd: { en: "cost", ko: "비용" }, tokens: { en: "tokens", ko: "토큰 사용량" } }

export const capNotMeasured = (
  flag: string,
  measure: keyof typeof MEASURES,
  name: string,
  others: string,
): Explained => ({
  message: `${flag} cannot be enforced: the agent "${name}" does not report ${MEASURES[measure].en}.`,
  remedy: `Use ${others} or --max-iter instead. \`${flag} 0\` removes an earlier cap.`,
  ko: {
    message: `${flag} 한도를 지킬 수 없습니다. "${name}" 에이전트가 ${MEASURES[measure].ko}을 알려 주지 않습니다.`,
    remedy: `대신 ${others}, --max-iter 중 하나를 쓰세요. 기억된 한도는 \`${flag} 0\`으로 풉니다.`,
  },
})

export const notWritable = (path: string): Explained => ({
  message: `--writable names ${path}, which does not exist.`,
  remedy: "Make it first, or name the folder that will hold it.",
  ko: {
    message: `--writable에 적은 경로가 없습니다: ${path}`,
    remedy: "먼저 만들거나, 그것이 들어갈 폴더를 지정하세요.",
  },
})

export const fallbackNeedsAName = (name: string): Explained => ({
  message: `--fallback cannot be "${name}", which needs a command.`,
  remedy: "Name an agent CLI, such as codex, or an agent from a plugin.",
  ko: {
    message: `--fallback에는 명령이 따로 필요한 "${name}"을(를) 쓸 수 없습니다.`,
    remedy: "codex 같은 에이전트 CLI나 플러그인의 에이전트를 지정하세요.",
  },
})
