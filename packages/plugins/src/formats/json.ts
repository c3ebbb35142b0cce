import type { ReportText } from "@hermes-loop/core/plugin/format.ts"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import { malformed, messageOf } from "./unreadable.ts"

/** A line that opens a JSON document, unlike `[INFO] ...`. */
const OPENING = /^[ \t]*(?:\{\s*["}]|\[\s*[{\]])/m

/** The start of the JSON in the input, after any banner that a package manager printed. */
export const jsonHead = ({ head }: ReportText): string => {
  const start = head.search(OPENING)
  return start < 0 ? "" : head.slice(start).trimStart()
}

export const decodeAs = <A>(format: string, schema: Schema.Decoder<A>, value: unknown): A => {
  const decoded = Schema.decodeUnknownResult(schema)(value)
  if (Result.isFailure(decoded)) throw malformed(format, decoded.failure.message)
  return decoded.success
}

export const parseJson = (format: string, text: string): unknown => {
  try {
    return JSON.parse(text)
  } catch (error) {
    throw malformed(format, messageOf(error))
  }
}

/** Where the value that opens at `start` closes, or the end of the text if it never does. */
const endOfValue = (text: string, start: number): number => {
  let depth = 0
  let quoted = false
  for (let at = start; at < text.length; at++) {
    const character = text[at]
    if (character === '"') quoted = !quoted
    else if (quoted) at += character === "\\" ? 1 : 0
    else if (character === "{" || character === "[") depth++
    else if ((character === "}" || character === "]") && --depth === 0) return at + 1
  }
  return text.length
}

/** Each JSON document in the input: a workspace prints one a package, with other text between them. */
export const jsonDocuments = <A>(format: string, schema: Schema.Decoder<A>, input: ReportText): A[] => {
  const documents: A[] = []
  let text = input.text()
  for (let start = text.search(OPENING); start >= 0; start = text.search(OPENING)) {
    const end = endOfValue(text, start)
    documents.push(decodeAs(format, schema, parseJson(format, text.slice(start, end))))
    text = text.slice(end)
  }
  return documents
}

/** A field that tools leave out or set to null. */
export const maybe = <S extends Schema.Constraint>(schema: S) => Schema.optional(Schema.NullOr(schema))
