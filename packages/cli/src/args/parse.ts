import { parseArgs } from "node:util"
import { UsageError } from "@hermes-loop/core/operations/errors.ts"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import type { Bilingual } from "../terminal/language.ts"
import { badArguments, FAULTS, HINTS } from "../words/errors/arguments.ts"
import { COMMANDS, type CommandSpec } from "./commands.ts"
import { COMMON_FLAGS, FLAGS, type Flag, type FlagName, type Flags, NEGATABLE, namesOf, spelled } from "./flags.ts"
import { HELP_PAGES } from "./topics.ts"

export interface Parsed {
  /** A command, or with `--help` a topic. Undefined when neither was named. */
  readonly name: string | undefined
  readonly operands: readonly string[]
  readonly flags: Flags
}

const table: Readonly<Record<FlagName, Flag>> = FLAGS

const OPTIONS = Object.fromEntries(
  namesOf(FLAGS).map((name) => {
    const { value, short } = table[name]
    return [spelled(name), { type: value ? "string" : "boolean", ...(short && { short }) } as const]
  }),
)

export const flagsOf = (spec: Pick<CommandSpec, "flags"> | undefined): FlagName[] => [
  ...(spec?.flags ?? []),
  ...namesOf(COMMON_FLAGS),
]

/** The candidate that shares the most letter pairs with a mistyped word, if it shares enough. */
const suggestion = (word: string, candidates: readonly string[]): Bilingual | undefined => {
  const pairs = (text: string): Set<string> =>
    new Set([...` ${text}`].map((letter, index) => letter + (text[index] ?? " ")))
  const likeness = (other: string): number =>
    pairs(word).intersection(pairs(other)).size / pairs(word).union(pairs(other)).size
  const [best] = candidates.filter((other) => likeness(other) >= 0.25).sort((a, b) => likeness(b) - likeness(a))
  return best ? HINTS.didYouMean(best) : undefined
}

export const parse = (line: readonly string[]): Result.Result<Parsed, UsageError> => {
  const args = line[0] === "help" ? [...line.slice(1), "--help"] : [...line]
  const { tokens, positionals } = parseArgs({ args, options: OPTIONS, strict: false, tokens: true })
  const [name, ...operands] = positionals
  const spec = name !== undefined && Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined
  const help = `hermes-loop ${spec ? `${name} ` : ""}--help`
  const refuse = (fault: Bilingual, hint?: Bilingual): Result.Result<never, UsageError> =>
    Result.fail(new UsageError(badArguments(fault, help, hint)))
  const topics = tokens.some((token) => token.kind === "option" && token.name === "help") ? HELP_PAGES : []
  if (name !== undefined && !spec && !topics.includes(name))
    return refuse(FAULTS.unknownCommand(name), suggestion(name, [...Object.keys(COMMANDS), ...topics]))

  const known = flagsOf(spec)
  const typed: Partial<Record<FlagName, unknown>> = {}
  for (const token of tokens) {
    if (token.kind !== "option") continue
    const negated = NEGATABLE.find((one) => known.includes(one) && `no-${spelled(one)}` === token.name)
    const key = negated ?? known.find((one) => spelled(one) === token.name)
    if (!key)
      return refuse(
        FAULTS.unknownFlag(token.rawName),
        suggestion(
          token.rawName,
          known.map((one) => `--${spelled(one)}`),
        ),
      )
    const { value, repeats } = table[key]
    const wanted = negated ? undefined : value
    const swallowed = !token.inlineValue && known.some((one) => `--${spelled(one)}` === token.value)
    if (wanted && (token.value === undefined || swallowed)) return refuse(FAULTS.needsValue(token.rawName, wanted))
    if (!wanted && token.value !== undefined) return refuse(FAULTS.takesNoValue(token.rawName))
    if (wanted && !repeats && key in typed) return refuse(FAULTS.givenTwice(token.rawName))
    typed[key] = repeats ? [typed[key] ?? [], token.value].flat() : (token.value ?? !negated)
  }

  const flags: Record<string, unknown> = {}
  for (const key of namesOf(typed)) {
    const decoded = Schema.decodeUnknownResult(table[key].input)(typed[key])
    if (Result.isFailure(decoded)) {
      const [why = ""] = decoded.failure.message.split("\n")
      return refuse(FAULTS.badValue(`--${spelled(key)} ${JSON.stringify(typed[key])}`, why, table[key].value))
    }
    flags[key] = decoded.success
  }
  const extra = operands[spec?.operands.length ?? 0]
  if (extra !== undefined && !flags.help)
    return refuse(
      FAULTS.extraArgument(extra),
      name === "init" && flags.goal === undefined ? HINTS.goalIsAFlag : HINTS.useQuotes,
    )
  return Result.succeed({ name, operands, flags })
}

/** The reverse of `parse`, for handing flags to a background driver. */
export const argumentsFor = (flags: Flags, names: readonly FlagName[]): string[] =>
  names.flatMap((name) =>
    [flags[name] ?? []]
      .flat()
      .map((value) =>
        typeof value === "boolean" ? `--${value ? "" : "no-"}${spelled(name)}` : `--${spelled(name)}=${value}`,
      ),
  )
