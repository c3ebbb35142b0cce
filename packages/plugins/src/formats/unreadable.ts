import * as say from "../words/formats.ts"
import type { Sentence } from "../words/sentence.ts"

/** A report that cannot be trusted. It becomes `error` evidence, never a pass. */
export class Unreadable extends Error {
  readonly _tag = "Unreadable"

  constructor(readonly words: Sentence) {
    super(words.en)
  }
}

export const malformed = (format: string, detail: string): Unreadable => {
  const brief = detail.replace(/\s+/g, " ").slice(0, 200)
  return new Unreadable(say.malformed(format, brief))
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))

export const unknownFormat = (tried: readonly { readonly name: string }[]): Unreadable => {
  const known = tried.map(({ name }) => name).join(", ")
  return new Unreadable(say.unknownFormat(known))
}
