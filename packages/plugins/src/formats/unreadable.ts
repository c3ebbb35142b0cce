import type { Lang } from "@hermes-loop/core/plugin/exec.ts"

/** One sentence in each language. */
export type Words = Readonly<Record<Lang, string>>

/** A report that cannot be trusted. It becomes `error` evidence, never a pass. */
export class Unreadable extends Error {
  readonly _tag = "Unreadable"

  constructor(readonly words: Words) {
    super(words.en)
  }
}

export const malformed = (format: string, detail: string): Unreadable => {
  const brief = detail.replace(/\s+/g, " ").slice(0, 200)
  return new Unreadable({
    en: `${format} is cut short or malformed: ${brief}`,
    ko: `${format} 내용이 잘렸거나 형식이 올바르지 않습니다: ${brief}`,
  })
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))

export const unknownFormat = (tried: readonly { readonly name: string }[]): Unreadable => {
  const known = tried.map(({ name }) => name).join(", ")
  return new Unreadable({ en: `not a known format (${known})`, ko: `알 수 없는 형식입니다 (지원: ${known})` })
}
