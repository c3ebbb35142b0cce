/** Why a report cannot be read. */
import type { Sentence } from "./sentence.ts"

export const malformed = (format: string, brief: string): Sentence => ({
  en: `${format} is cut short or malformed: ${brief}`,
  ko: `${format} 내용이 잘렸거나 형식이 올바르지 않습니다: ${brief}`,
})

export const unknownFormat = (known: string): Sentence => ({
  en: `not a known format (${known})`,
  ko: `알 수 없는 형식입니다 (지원: ${known})`,
})

export const totalsWithoutCases: Sentence = {
  en: "the JUnit report has totals but no test cases",
  ko: "JUnit 보고서에 합계만 있고 테스트 케이스가 없습니다",
}

export const tooLarge: Sentence = {
  en: "the report is over the limit of 256 MiB",
  ko: "보고서가 한도인 256 MiB를 넘습니다",
}

export const unknownEncoding = (encoding: string): Sentence => ({
  en: `the encoding ${encoding} is unknown`,
  ko: `알 수 없는 인코딩입니다: ${encoding}`,
})

export const nestedTooDeep = (limit: number): Sentence => ({
  en: `the XML is nested past the limit of ${limit} levels`,
  ko: `XML 중첩이 한도인 ${limit}단계를 넘습니다`,
})

export const analysisUnfinished: Sentence = {
  en: "the SARIF log says that the analysis did not run to its end",
  ko: "SARIF 로그에 따르면 분석이 끝까지 실행되지 않았습니다",
}

export const emptyReport: Sentence = { en: "the report is empty", ko: "보고서가 비어 있습니다" }

export const staleReport: Sentence = {
  en: "the report is stale: this run did not write it",
  ko: "이번 실행에서 쓰지 않은 오래된 보고서입니다",
}

export const noReport: Sentence = { en: "the command wrote no such report", ko: "명령이 보고서를 만들지 않았습니다" }
