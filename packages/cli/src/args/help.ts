import { type Bilingual, inLanguage } from "../terminal/language.ts"
import { columns } from "../terminal/layout.ts"
import { FLAG_HELP } from "../words/flags.ts"
import { HELP, summaryOf } from "../words/help.ts"
import { COMMANDS } from "./commands.ts"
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
    HELP.examples,
    lines.map((line) => `hermes-loop ${line}`),
  )

export const helpFor = (name: string | undefined): string => {
  const spec = name === undefined ? undefined : COMMANDS[name]
  const shown = Object.entries(COMMANDS).filter(([, { hidden }]) => !hidden)
  const parts =
    name && spec
      ? [
          inLanguage(summaryOf(name)),
          section(HELP.usage, [["hermes-loop", name, ...spec.operands, "[flags]"].join(" ")]),
          section(HELP.flags, columns(flagsOf(spec).map(flagRow))),
          examples(spec.examples),
        ]
      : [
          inLanguage(HELP.about),
          section(HELP.commands, columns(shown.map(([command]) => [command, inLanguage(summaryOf(command))]))),
          examples(["demo", ...(COMMANDS.run?.examples ?? [])]),
          inLanguage(HELP.more),
        ]
  return parts.join("\n\n")
}
