import { parseArgs } from "node:util"
import { UsageError } from "@hermes-loop/core/domain/errors.ts"
import { oneLine } from "@hermes-loop/core/domain/text.ts"
import { expectedInKorean } from "@hermes-loop/core/words/values.ts"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import type { Bilingual } from "../terminal/language.ts"
import { COMMANDS, type CommandSpec } from "./commands.ts"
import { COMMON_FLAGS, FLAGS, type Flag, type FlagName, type Flags, NEGATABLE, namesOf, spelled } from "./flags.ts"

export interface Parsed {
  /** Undefined when no command was named. */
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

export const flagsOf = (spec: CommandSpec | undefined): FlagName[] => [...(spec?.flags ?? []), ...namesOf(COMMON_FLAGS)]

/** The candidate that shares the most letter pairs with a mistyped word, if it shares enough. */
const suggestion = (word: string, candidates: readonly string[]): Bilingual => {
  const pairs = (text: string): Set<string> =>
    new Set([...` ${text}`].map((letter, index) => letter + (text[index] ?? " ")))
  const likeness = (other: string): number =>
    pairs(word).intersection(pairs(other)).size / pairs(word).union(pairs(other)).size
  const [best] = candidates.filter((other) => likeness(other) >= 0.25).sort((a, b) => likeness(b) - likeness(a))
  return best ? [`Did you mean ${best}? `, `${best}을(를) 뜻했나요? `] : ["", ""]
}

const hintForExtra = (name: string | undefined, flags: Flags): Bilingual =>
  name === "init" && flags.goal === undefined
    ? ['init takes its goal as --goal "…". ', 'init의 목표는 --goal "…"로 줍니다. ']
    : ["Put quotes around text with spaces. ", "공백이 있는 글은 따옴표로 감싸세요. "]

export const parse = (args: readonly string[]): Result.Result<Parsed, UsageError> => {
  const { tokens, positionals } = parseArgs({ args: [...args], options: OPTIONS, strict: false, tokens: true })
  const [name, ...operands] = positionals
  const spec = name !== undefined && Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined
  const help = `\`hermes-loop ${spec ? `${name} ` : ""}--help\``
  const refuse = ([en, ko]: Bilingual, hint: Bilingual = ["", ""]): Result.Result<never, UsageError> =>
    Result.fail(
      new UsageError({
        message: oneLine(en),
        remedy: `${hint[0]}See ${help}.`,
        ko: { message: oneLine(ko), remedy: `${hint[1]}${help}를 보세요.` },
      }),
    )
  if (name !== undefined && !spec)
    return refuse(
      [`Unknown command "${name}".`, `알 수 없는 명령입니다: "${name}"`],
      suggestion(name, Object.keys(COMMANDS)),
    )

  const known = flagsOf(spec)
  const typed: Partial<Record<FlagName, unknown>> = {}
  for (const token of tokens) {
    if (token.kind !== "option") continue
    const negated = NEGATABLE.find((one) => known.includes(one) && `no-${spelled(one)}` === token.name)
    const key = negated ?? known.find((one) => spelled(one) === token.name)
    if (!key)
      return refuse(
        [`Unknown flag ${token.rawName}.`, `알 수 없는 플래그입니다: ${token.rawName}`],
        suggestion(
          token.rawName,
          known.map((one) => `--${spelled(one)}`),
        ),
      )
    const { value: wanted, repeats } = table[key]
    const swallowed = !token.inlineValue && known.some((one) => `--${spelled(one)}` === token.value)
    if (wanted && (token.value === undefined || swallowed))
      return refuse([`${token.rawName} needs a value: ${wanted}.`, `${token.rawName}에는 값이 필요합니다: ${wanted}`])
    if (!wanted && token.value !== undefined)
      return refuse([`${token.rawName} takes no value.`, `${token.rawName}에는 값을 주지 않습니다.`])
    if (wanted && !repeats && key in typed)
      return refuse([`${token.rawName} is given twice.`, `${token.rawName}을(를) 두 번 주었습니다.`])
    typed[key] = repeats ? [typed[key] ?? [], token.value].flat() : (token.value ?? !negated)
  }

  const flags: Record<string, unknown> = {}
  for (const key of namesOf(typed)) {
    const decoded = Schema.decodeUnknownResult(table[key].input)(typed[key])
    if (Result.isFailure(decoded)) {
      const [what, why] = [
        `--${spelled(key)} ${JSON.stringify(typed[key])}`,
        decoded.failure.message.split("\n")[0] ?? "",
      ]
      return refuse([
        `${what}: ${why}.`,
        `${what}: ${expectedInKorean(why) ?? `${table[key].value} 꼴의 값이 필요합니다.`}`,
      ])
    }
    flags[key] = decoded.success
  }
  const extra = operands[spec?.operands.length ?? 0]
  if (extra !== undefined && !flags.help)
    return refuse([`Unexpected argument "${extra}".`, `필요 없는 인수입니다: "${extra}"`], hintForExtra(name, flags))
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
