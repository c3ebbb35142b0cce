import type { Lang } from "../plugin/exec.ts"
import { en } from "./words/en.ts"
import { ko } from "./words/ko.ts"

export type Messages = typeof en

export const messages = (lang: Lang): Messages => (lang === "ko" ? ko : en)

/** Hangul in the text, else the locale. */
export const languageOf = (text: string, env: Readonly<Record<string, string | undefined>>): Lang =>
  /\p{Script=Hangul}/u.test(text) || /^ko/i.test(env.LC_ALL || env.LC_MESSAGES || env.LANG || "") ? "ko" : "en"
