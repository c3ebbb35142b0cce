import type { Lang } from "../plugin/exec.ts"

/** Korean if the text holds Hangul or the locale is Korean. */
export const languageOf = (text: string, env: Readonly<Record<string, string | undefined>>): Lang =>
  /\p{Script=Hangul}/u.test(text) || /^ko/i.test(env.LC_ALL || env.LC_MESSAGES || env.LANG || "") ? "ko" : "en"
