/** What the coverage source says. */
import type { Sentence } from "./sentence.ts"

export const notMeasured: Sentence = {
  en: "no coverage was measured: make the command write coverage/lcov.info or coverage.xml (c8, @vitest/coverage-v8, pytest-cov, cargo-llvm-cov), or name its report in coverage({ report })",
  ko: "커버리지를 측정하지 못했습니다. 명령이 coverage/lcov.info나 coverage.xml을 쓰게 하거나 (c8, @vitest/coverage-v8, pytest-cov, cargo-llvm-cov) coverage({ report })에 보고서 경로를 지정하세요",
}

export const needsLines: Sentence = {
  en: "changedLinesMin needs a report with lines, such as LCOV, not a summary",
  ko: "changedLinesMin에는 요약이 아니라 LCOV처럼 줄 정보가 있는 보고서가 필요합니다",
}

export const noLines: Sentence = { en: "the report holds no lines", ko: "보고서에 측정된 줄이 없습니다" }

export const belowMinimum = (min: number): Sentence => ({
  en: `below the minimum of ${min}%`,
  ko: `최소 ${min}%에 미달`,
})

export const downFrom = (start: number): Sentence => ({ en: `down from ${start}%`, ko: `시작 시 ${start}%보다 낮음` })

export const changedBelowMinimum = (changedPercent: number, changedLinesMin: number): Sentence => ({
  en: `${changedPercent}% of changed lines, below ${changedLinesMin}%`,
  ko: `변경된 줄은 ${changedPercent}%로 최소 ${changedLinesMin}%에 미달`,
})

export const notInReport: Sentence = { en: "changed, but not in the report", ko: "변경되었으나 보고서에 없음" }

export const linesCovered = (percent: number, covered: number, total: number): Sentence => ({
  en: `${percent}% of lines (${covered}/${total})`,
  ko: `줄 커버리지 ${percent}% (${covered}/${total})`,
})

export const filesNotMeasured = (count: number): Sentence => ({
  en: `changed files not measured: ${count}`,
  ko: `측정되지 않은 변경 파일 ${count}개`,
})

export const changedLinesNotCovered: Sentence = { en: "changed lines not covered", ko: "실행되지 않은 변경 줄" }

export const linesNotCovered: Sentence = { en: "lines not covered", ko: "실행되지 않은 줄" }
