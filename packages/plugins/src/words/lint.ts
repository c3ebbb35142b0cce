/** What the lint source says. */
import type { Sentence } from "./sentence.ts"

const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`

export const mayHaveCut = (name: string): Sentence => ({
  en: `${name} may have left findings out, so a new one could go unseen: turn its limits off in its config`,
  ko: `${name}이(가) 일부 지적을 생략했을 수 있어 새 지적을 놓칠 수 있습니다. 설정에서 개수 제한을 끄세요`,
})

export const notAllRead: Sentence = { en: "not every finding could be read", ko: "읽지 못한 지적이 있습니다" }

export const takenAsBaseline: Sentence = { en: "taken as the baseline", ko: "기준선으로 삼음" }

export const newFindings = (count: number): Sentence => ({ en: `${count} new`, ko: `새 지적 ${count}개` })

export const cannotTellNew: Sentence = {
  en: "findings were left out or could not be read, so new ones cannot be identified: make the linter write all of them to a report",
  ko: "일부 지적이 생략되었거나 읽을 수 없어 새 지적을 가릴 수 없습니다. 린터가 전부 보고서에 쓰도록 설정하세요",
}

export const counts = (errors: number, warnings: number): Sentence => ({
  en: `${plural(errors, "error")}, ${plural(warnings, "warning")}`,
  ko: `오류 ${errors}개, 경고 ${warnings}개`,
})
