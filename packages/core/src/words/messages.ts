/** All that a running loop says. Code that `status` loads imports the one file that it needs instead. */
import type { Lang } from "../plugin/exec.ts"
import * as agent from "./agent.ts"
import * as git from "./git.ts"
import * as goalFile from "./goal-file.ts"
import * as loop from "./loop.ts"
import * as plugin from "./plugin.ts"
import * as review from "./review.ts"
import * as view from "./view.ts"

const en = {
  ...agent.en,
  ...git.en,
  ...goalFile.en,
  ...loop.en,
  ...plugin.en,
  ...review.en,
  ...view.en,
}
const ko = {
  ...agent.ko,
  ...git.ko,
  ...goalFile.ko,
  ...loop.ko,
  ...plugin.ko,
  ...review.ko,
  ...view.ko,
}

export type Messages = typeof en

export const messages = (lang: Lang): Messages => (lang === "ko" ? ko : en)
