/** Works out a word as the shell would, as far as that can be known without running anything. */
import { posix } from "node:path"
import type { ParameterExpansionPart, ParsedScript, Word, WordPart } from "unbash"
import { UNKNOWN } from "../arguments.ts"

/** What a command prints or a word holds, and where that came from. */
export interface Value {
  /** Undefined where they cannot be known. */
  readonly words: readonly string[] | undefined
  /** The files whose content is in it. */
  readonly files: readonly string[]
  /** The project's code may have run to make it. */
  readonly ran: boolean
}

export const plain = (words?: readonly string[]): Value => ({ words, files: [], ran: false })

export const joined = (values: readonly Value[]): Value => ({
  words: values.every(({ words }) => words) ? values.flatMap(({ words }) => words ?? []) : undefined,
  files: [...new Set(values.flatMap(({ files }) => files))],
  ran: values.some(({ ran }) => ran),
})

export interface Surroundings {
  readonly variable: (name: string) => Value | undefined
  readonly substitute: (script: ParsedScript) => Value
  readonly matching: (glob: string) => readonly string[]
}

/** Marks where one word becomes several. */
const BREAK = "\u0002"

const parameter = ({ parameter: name, operation }: ParameterExpansionPart, around: Surroundings): Value => {
  const value = around.variable(name)
  if (operation?.type === "Default" && /[-=]$/.test(operation.operator))
    return value?.words?.join("") ? value : expand(operation.operand, around)
  if (operation?.type === "Remove" && operation.operator === "%" && operation.operand.text === "/*")
    return plain(value?.words?.map(posix.dirname))
  return { ...(value ?? plain()), ...(operation && { words: undefined }) }
}

const valueIn = (part: WordPart, around: Surroundings): Value => {
  switch (part.type) {
    case "SimpleExpansion":
      return around.variable(part.text.slice(1)) ?? plain()
    case "ParameterExpansion":
      return parameter(part, around)
    case "CommandExpansion":
      return part.script ? around.substitute(part.script) : plain()
    case "ProcessSubstitution":
      return { ...(part.script ? around.substitute(part.script) : plain()), words: undefined }
    default:
      return plain()
  }
}

export const expand = (word: Word, around: Surroundings): Value & { readonly words: readonly string[] } => {
  const sources: Value[] = []
  const textOf = (part: WordPart, quoted: boolean): string => {
    if ("value" in part) return part.value
    if (part.type === "BraceExpansion") return part.text
    if (part.type === "DoubleQuoted") return part.parts.map((inner) => textOf(inner, true)).join("")
    const value = valueIn(part, around)
    sources.push(value)
    if (!value.words) return UNKNOWN
    if (!quoted) return value.words.join(" ").replace(/\s+/g, BREAK)
    return value.words.join(/@\]?\}?$/.test(part.text) ? BREAK : " ")
  }
  const text = word.parts?.map((part) => textOf(part, false)).join("") ?? word.value
  const isGlob = word.parts?.some(({ type }) => type === "Glob" || type === "BraceExpansion")
  const words = text
    .split(BREAK)
    .filter((one) => one !== "" || sources.length === 0)
    .flatMap((one) => {
      const matches = isGlob ? around.matching(one) : []
      return matches.length > 0 ? matches : one
    })
  return { ...joined(sources), words }
}
