import type { Lang } from "@hermes-loop/core/plugin/exec.ts"
import { en } from "./en.ts"
import { ko } from "./ko.ts"

/** English sets the shape, so a phrase that Korean lacks does not compile. */
export type Words = typeof en

export const wordsFor = (lang: Lang): Words => (lang === "ko" ? ko : en)
