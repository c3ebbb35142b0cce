/** The arguments cannot be parsed. Every call loads this file, so it holds little else. */

import type { Explained } from "@hermes-loop/core/operations/errors.ts"
import { expectedInKorean } from "@hermes-loop/core/operations/options.ts"
import { oneLine } from "@hermes-loop/core/operations/text.ts"
import type { Bilingual } from "../../terminal/language.ts"

export const allIsForTheList = (): Explained => ({
  message: "--all is for the list of loops.",
  remedy: "Leave out the ID, or --all.",
  ko: { message: "--all은 루프 목록에만 씁니다.", remedy: "ID나 --all을 빼세요." },
})

export const stepNeeds = (missing: string): Explained => ({
  message: `step needs ${missing}.`,
  remedy: `Usage: step ID --action "…" --verdict continue|goal-met|blocked`,
  ko: {
    message: `step에는 ${missing}이(가) 필요합니다.`,
    remedy: `사용법: step ID --action "…" --verdict continue|goal-met|blocked`,
  },
})

export const unexpected = (message: string): Explained => ({
  message,
  remedy: "That was unexpected. HERMES_LOOP_DEBUG=1 shows where it happened.",
  ko: {
    message,
    remedy: "예상하지 못한 오류입니다. HERMES_LOOP_DEBUG=1로 어디서 났는지 볼 수 있습니다.",
  },
})

export const LEVELS = { error: ["error:", "오류:"], warning: ["warning:", "경고:"] } as const

export const FAULTS = {
  unknownCommand: (name: string): Bilingual => [`Unknown command "${name}".`, `알 수 없는 명령입니다: "${name}"`],
  unknownFlag: (flag: string): Bilingual => [`Unknown flag ${flag}.`, `알 수 없는 플래그입니다: ${flag}`],
  needsValue: (flag: string, value: string): Bilingual => [
    `${flag} needs a value: ${value}.`,
    `${flag}에는 값이 필요합니다: ${value}`,
  ],
  takesNoValue: (flag: string): Bilingual => [`${flag} takes no value.`, `${flag}에는 값을 주지 않습니다.`],
  givenTwice: (flag: string): Bilingual => [`${flag} is given twice.`, `${flag}을(를) 두 번 주었습니다.`],
  badValue: (typed: string, why: string, form: string | undefined): Bilingual => [
    `${typed}: ${why}.`,
    `${typed}: ${expectedInKorean(why) ?? `${form} 꼴의 값이 필요합니다.`}`,
  ],
  extraArgument: (text: string): Bilingual => [`Unexpected argument "${text}".`, `필요 없는 인수입니다: "${text}"`],
}

export const HINTS = {
  didYouMean: (word: string): Bilingual => [`Did you mean ${word}? `, `${word}을(를) 쓰려고 하셨나요? `],
  goalIsAFlag: ['init takes its goal as --goal "…". ', 'init의 목표는 --goal "…"로 줍니다. '],
  useQuotes: ["Put quotes around text with spaces. ", "공백이 있는 글은 따옴표로 감싸세요. "],
} as const

export const badArguments = ([en, ko]: Bilingual, help: string, hint: Bilingual = ["", ""]): Explained => ({
  message: oneLine(en),
  remedy: `${hint[0]}See \`${help}\`.`,
  ko: { message: oneLine(ko), remedy: `${hint[1]}\`${help}\`를 보세요.` },
})
