/** The number that a heading or an item starts with: `Task 3`, `Phase B`, `2.1` or `US-001`. */
import { LABELS } from "../../words/typed-plan.ts"
import { wordsOf } from "./outline.ts"

export interface Label {
  readonly rank: (typeof LABELS)[number][0]
  /** In lower case and singular. Empty for a bare number. */
  readonly word: string
  readonly number: string
  /** What follows it, with any separator. */
  readonly rest: string
}

export const labelOf = (text: string): Label | undefined => {
  const words = wordsOf(text).replace(/^\[.?\]\s*|^[^\p{L}\p{N}#]+/u, "")
  for (const [rank, pattern] of LABELS) {
    const match = pattern.exec(words)
    if (!match) continue
    const { word = "", number = "" } = match.groups ?? {}
    return {
      rank,
      word: word.toLowerCase().replace(/(?<=..)s$/, ""),
      number: number.toLowerCase().replace(/^0+(?=\d)/, ""),
      rest: words.slice(match[0].length),
    }
  }
  return undefined
}

/** Its words alone, also without the tags that spec-kit puts after a number. */
export const withoutLabel = (text: string): string =>
  (labelOf(text)?.rest.replace(/^[\s:.)\]–—-]+/, "") ?? wordsOf(text)).replace(/^(\[(P|US\d+)\]\s+)+/, "")

export const isSameLabel = (a: Label | undefined, b: Label | undefined): boolean =>
  a !== undefined && a.number === b?.number && a.word === b.word
