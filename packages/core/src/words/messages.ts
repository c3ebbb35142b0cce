import type { Lang } from "../plugin/exec.ts"
import * as agent from "./agent.ts"
import * as gate from "./gate.ts"
import * as git from "./git.ts"
import * as goalFile from "./goal-file.ts"
import * as loop from "./loop.ts"
import * as plugin from "./plugin.ts"
import * as proof from "./proof.ts"
import * as review from "./review.ts"

const en = { ...agent.en, ...gate.en, ...git.en, ...goalFile.en, ...loop.en, ...plugin.en, ...proof.en, ...review.en }
const ko = { ...agent.ko, ...gate.ko, ...git.ko, ...goalFile.ko, ...loop.ko, ...plugin.ko, ...proof.ko, ...review.ko }

export type Messages = typeof en

export const messages = (lang: Lang): Messages => (lang === "ko" ? ko : en)

/** Hangul in the text, else the locale. */
export const languageOf = (text: string, env: Readonly<Record<string, string | undefined>>): Lang =>
  /\p{Script=Hangul}/u.test(text) || /^ko/i.test(env.LC_ALL || env.LC_MESSAGES || env.LANG || "") ? "ko" : "en"
