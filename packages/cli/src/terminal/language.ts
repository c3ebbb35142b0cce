/** The language of this call's help, errors and lists: the locale's, until `--lang` or a loop says otherwise. */

import { languageOf } from "@hermes-loop/core/operations/text.ts"
import type { Lang } from "@hermes-loop/core/plugin/exec.ts"

let chosen: Lang | undefined

export const language = (): Lang => chosen ?? languageOf("", process.env)

export const useLanguage = (lang: Lang | undefined): void => {
  chosen = lang ?? chosen
}

/** One text in English and in Korean. */
export type Bilingual = readonly [en: string, ko: string]

export const inLanguage = ([en, ko]: Bilingual): string => (language() === "ko" ? ko : en)
