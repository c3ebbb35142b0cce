import { columns } from "../terminal/layout.ts"
import { COMMANDS } from "./commands.ts"
import { FLAGS, type Flag, type FlagName, NEGATABLE, spelled } from "./flags.ts"
import { flagsOf } from "./parse.ts"

const flagRow = (name: FlagName): string[] => {
  const { value, help, repeats, short }: Flag = FLAGS[name]
  const long = `--${NEGATABLE.includes(name) ? "[no-]" : ""}${spelled(name)}`
  return [`${short ? `-${short}, ` : ""}${long}${value ? ` ${value}` : ""}${repeats ? "…" : ""}`, help]
}

const section = (title: string, lines: readonly string[]): string =>
  `${title}\n${lines.map((line) => `  ${line}`).join("\n")}`

const examples = (lines: readonly string[]): string =>
  section(
    "Examples",
    lines.map((line) => `hermes-loop ${line}`),
  )

export const helpFor = (name: string | undefined): string => {
  const spec = name === undefined ? undefined : COMMANDS[name]
  const shown = Object.entries(COMMANDS).filter(([, { hidden }]) => !hidden)
  const parts = spec
    ? [
        spec.summary,
        section("Usage", [["hermes-loop", name, ...spec.operands, "[flags]"].join(" ")]),
        section("Flags", columns(flagsOf(spec).map(flagRow))),
        examples(spec.examples),
      ]
    : [
        "hermes-loop gives a coding agent a goal, and loops until checks that it runs itself say that the goal is met.",
        section("Commands", columns(shown.map(([command, { summary }]) => [command, summary]))),
        examples(["demo", ...(COMMANDS.run?.examples ?? [])]),
        "`hermes-loop COMMAND --help` lists a command's flags, and `hermes-loop --version` gives the version.",
      ]
  return parts.join("\n\n")
}
