import { type Bilingual, inLanguage } from "../terminal/language.ts"
import { columns } from "../terminal/layout.ts"
import { FLAG_HELP } from "../words/flags.ts"
import { HELP, summaryOf, TOPIC_HELP } from "../words/help.ts"
import { COMMANDS, type CommandSpec } from "./commands.ts"
import { FLAGS, type Flag, type FlagName, NEGATABLE, spelled } from "./flags.ts"
import { flagsOf } from "./parse.ts"
import { TOPIC_NAMES, TOPICS, type Topic, type TopicName } from "./topics.ts"

/** A command with more flags than this explains the basic ones and its own, and names the rest by topic. */
const SHORT_LIST = 12

export const flagUsage = (name: FlagName): string => {
  const { value, repeats, short }: Flag = FLAGS[name]
  const long = `--${NEGATABLE.includes(name) ? "[no-]" : ""}${spelled(name)}`
  return `${short ? `-${short}, ` : ""}${long}${value ? ` ${value}` : ""}${repeats ? "…" : ""}`
}

export const commandsWith = (flag: FlagName): string[] =>
  Object.keys(COMMANDS).filter((name) => flagsOf(COMMANDS[name]).includes(flag))

const section = (title: Bilingual, rows: readonly (readonly string[])[]): string[] =>
  rows.length === 0 ? [] : [[inLanguage(title), ...columns(rows).map((line) => `  ${line}`)].join("\n")]

const calls = (lines: readonly string[]): string[][] => lines.map((line) => [`hermes-loop ${line}`])
const flagRow = (name: FlagName): string[] => [flagUsage(name), inLanguage(FLAG_HELP[name])]

const contents = ({ commands, flags }: Topic): string[] => [
  ...section(
    HELP.commands,
    commands.map((name) => [name, inLanguage(summaryOf(name))]),
  ),
  ...section(HELP.flags, flags.map(flagRow)),
]

const overview = (): string[] => [
  inLanguage(HELP.about),
  ...section(HELP.usage, calls(['run "Make the failing tests pass"'])),
  ...contents(TOPICS.basics),
  ...section(
    HELP.topics,
    TOPIC_NAMES.filter((name) => name !== "basics").map((name) => {
      const { commands }: Topic = TOPICS[name]
      return [name, `${inLanguage(TOPIC_HELP[name])}${commands.length > 0 ? ` (${commands.join(", ")})` : ""}`]
    }),
  ),
  inLanguage(HELP.more),
]

const topicPage = (name: TopicName): string[] => [`${name}: ${inLanguage(TOPIC_HELP[name])}`, ...contents(TOPICS[name])]

const commandPage = (name: string, spec: CommandSpec): string[] => {
  const all = flagsOf(spec)
  const basic: readonly FlagName[] = TOPICS.basics.flags
  const explained = all.filter((flag) => all.length <= SHORT_LIST || basic.includes(flag) || spec.main?.includes(flag))
  const rest = TOPIC_NAMES.flatMap((topic) => {
    const { flags }: Topic = TOPICS[topic]
    const named = flags.filter((flag) => all.includes(flag) && !explained.includes(flag))
    return named.length > 0 ? [[topic, named.map((flag) => `--${spelled(flag)}`).join(" ")]] : []
  })
  return [
    inLanguage(summaryOf(name)),
    ...section(HELP.usage, calls([[name, ...spec.operands, "[flags]"].join(" ")])),
    ...section(HELP.flags, explained.map(flagRow)),
    ...section(HELP.moreFlags, rest),
    ...section(HELP.examples, calls(spec.examples)),
  ]
}

/** The help on a command, a topic or `all`. With no name, what most people need. */
export const helpFor = (name: string | undefined): string => {
  const spec = name && COMMANDS[name]
  if (spec) return commandPage(name, spec).join("\n\n")
  const topics = TOPIC_NAMES.filter((topic) => name === topic || name === "all")
  return (topics.length > 0 ? topics.flatMap(topicPage) : overview()).join("\n\n")
}
