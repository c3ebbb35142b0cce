/** A skill's last line holds a digest of the rest. It tells an unedited copy of any version from an edited one. */
import type { Lang } from "@hermes-loop/core/plugin/exec.ts"

const LAST_LINE = /\n<!-- hermes-loop skill .* -->\n$/

export const stamp = (body: string, lang: Lang): string =>
  `${body}\n<!-- hermes-loop skill ${lang} ${Bun.SHA256.hash(body, "hex").slice(0, 16)} -->\n`

/** The language of a text that is as it was stamped. Undefined if it has been edited, or never was ours. */
export const stampedLanguage = (text: string): Lang | undefined =>
  (["en", "ko"] as const).find((lang) => stamp(text.replace(LAST_LINE, ""), lang) === text)
