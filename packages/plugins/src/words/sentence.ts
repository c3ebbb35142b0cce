import type { Lang } from "@hermes-loop/core/plugin/exec.ts"

/** One sentence in each language. */
export type Sentence = Readonly<Record<Lang, string>>
