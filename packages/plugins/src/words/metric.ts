/** What the metric source says. */
import type { Sentence } from "./sentence.ts"

export const againstTarget = (now: string, goal: string, lower: boolean): Sentence => ({
  en: `${now} (target: at ${lower ? "most" : "least"} ${goal})`,
  ko: `${now} (목표: ${goal} ${lower ? "이하" : "이상"})`,
})

export const noNumber = (line: string): Sentence => ({
  en: `${line} holds no number`,
  ko: `${line}: 숫자가 없습니다`,
})

export const severalNumbers = (line: string): Sentence => ({
  en: `${line} holds several numbers: pick one with \`pattern\``,
  ko: `${line}: 숫자가 여러 개입니다. \`pattern\`으로 하나를 고르세요`,
})

export const otherUnit = (line: string, unit: string): Sentence => ({
  en: `${line} is in ${unit}: print a plain number, or set \`unit\` to it`,
  ko: `${line}: 단위가 ${unit}입니다. 숫자만 출력하거나 \`unit\`을 맞추세요`,
})

export const ambiguous = (line: string): Sentence => ({
  en: `${line} is ambiguous: print it as 1234.5`,
  ko: `${line}: 뜻이 모호한 숫자입니다. 1234.5 형태로 출력하세요`,
})

export const printsNoNumber: Sentence = { en: "it printed no number", ko: "숫자를 출력하지 않았습니다" }
