import { type Bilingual, inLanguage } from "../terminal/language.ts"
import { columns } from "../terminal/layout.ts"
import { COMMANDS } from "./commands.ts"
import { FLAG_HELP } from "./flag-help.ts"
import { FLAGS, type Flag, type FlagName, NEGATABLE, spelled } from "./flags.ts"
import { flagsOf } from "./parse.ts"

const flagRow = (name: FlagName): string[] => {
  const { value, repeats, short }: Flag = FLAGS[name]
  const long = `--${NEGATABLE.includes(name) ? "[no-]" : ""}${spelled(name)}`
  return [
    `${short ? `-${short}, ` : ""}${long}${value ? ` ${value}` : ""}${repeats ? "…" : ""}`,
    inLanguage(FLAG_HELP[name]),
  ]
}

const section = (title: Bilingual, lines: readonly string[]): string =>
  `${inLanguage(title)}\n${lines.map((line) => `  ${line}`).join("\n")}`

const examples = (lines: readonly string[]): string =>
  section(
    ["Examples", "예"],
    lines.map((line) => `hermes-loop ${line}`),
  )

export const helpFor = (name: string | undefined): string => {
  const spec = name === undefined ? undefined : COMMANDS[name]
  const shown = Object.entries(COMMANDS).filter(([, { hidden }]) => !hidden)
  const parts = spec
    ? [
        inLanguage(spec.summary),
        section(["Usage", "사용법"], [["hermes-loop", name, ...spec.operands, "[flags]"].join(" ")]),
        section(["Flags", "플래그"], columns(flagsOf(spec).map(flagRow))),
        examples(spec.examples),
      ]
    : [
        inLanguage([
          "hermes-loop gives a coding agent a goal, and loops until checks that it runs itself say that the goal is met.",
          "hermes-loop는 코딩 에이전트에게 목표를 주고, 직접 돌린 검증이 목표 달성을 확인할 때까지 반복합니다.",
        ]),
        section(["Commands", "명령"], columns(shown.map(([command, { summary }]) => [command, inLanguage(summary)]))),
        examples(["demo", ...(COMMANDS.run?.examples ?? [])]),
        inLanguage([
          "`hermes-loop COMMAND --help` lists a command's flags, and `hermes-loop --version` gives the version.",
          "명령의 플래그는 `hermes-loop COMMAND --help`로, 버전은 `hermes-loop --version`으로 봅니다.",
        ]),
      ]
  return parts.join("\n\n")
}
