/** Something about the repository that the person has to be told. */
import type { Lang } from "../plugin/exec.ts"
import { type RemarkKind, remarkWords } from "../words/remarks.ts"
import { oneLine, shellQuote, someOf } from "./text.ts"

export interface Remark {
  readonly kind: RemarkKind
  /** Paths, or for some kinds commits. A remark about none is not made. */
  readonly about: readonly string[]
  /** Where the work is kept. */
  readonly ref?: string
}

const MOST_NAMED = 10

/** With too many paths for a line, the command names the whole folder. */
const operands = (paths: readonly string[]): string =>
  paths.length > MOST_NAMED ? "." : paths.map(shellQuote).join(" ")

export const sentenceOf = ({ kind, about, ref = "" }: Remark, lang: Lang): string =>
  remarkWords(lang)[kind](someOf(about.map(oneLine), MOST_NAMED), {
    ref,
    first: about[0] ?? "",
    operands: operands(about),
  })

export const sentencesOf = (remarks: readonly Remark[], lang: Lang): string[] =>
  remarks.filter(({ about }) => about.length > 0).map((remark) => sentenceOf(remark, lang))
