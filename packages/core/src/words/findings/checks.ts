/** Findings on the conditions, and on the fresh run of the checks. */
import { clip, someOf } from "../../domain/text.ts"
import { type Names, wording } from "./wording.ts"

interface Failed {
  readonly name: string
  readonly summary: string
}

const summaries = (checks: readonly Failed[]): string =>
  someOf(checks.map(({ name, summary }) => `${name} (${summary})`))

const adviceLabel = ({ reviews }: { readonly reviews: boolean }): string => (reviews ? "review" : "advice")

export const CHECKS = {
  /** Words that were chosen elsewhere: by a release that stored sentences, or by a plugin. */
  sentence: wording<{ text: string; order?: string; label?: string }>({
    label: ({ label = "not-verified" }) => label,
    en: ({ text }) => text,
    ko: ({ text }) => text,
    order: { en: ({ order = "" }) => order, ko: ({ order = "" }) => order },
  }),
  "conditions-open": wording<{ conditions: Names }>({
    en: ({ conditions }) => `Conditions still open: ${someOf(conditions)}.`,
    ko: ({ conditions }) => `남은 완료 조건: ${someOf(conditions)}.`,
  }),
  "checks-fail": wording<{ checks: readonly Failed[] }>({
    en: ({ checks }) => `Still failing: ${summaries(checks)}.`,
    ko: ({ checks }) => `아직 실패하는 검증: ${summaries(checks)}.`,
  }),
  "still-failing-unchanged": wording<{ failing: Names }>({
    en: ({ failing }) => `Nothing has changed since the start, and these still fail: ${someOf(failing, 10)}.`,
    ko: ({ failing }) => `시작한 뒤 바뀐 것이 없고 다음이 여전히 실패합니다: ${someOf(failing, 10)}.`,
  }),
  "no-such-test": wording<{ name: string; condition: string; nearest: Names }>({
    en: ({ name, condition, nearest }) =>
      `No passing test is named "${name}", which GOAL.md gives for "${clip(condition, 200)}". Correct that line, or remove it.${nearest.length > 0 ? ` The nearest are: ${someOf(nearest)}.` : ""}`,
    ko: ({ name, condition, nearest }) =>
      `GOAL.md가 "${clip(condition, 200)}"에 적은 "${name}" 테스트는 통과한 테스트 중에 없습니다. 그 줄을 고치거나 지우세요.${nearest.length > 0 ? ` 가장 가까운 이름: ${someOf(nearest)}.` : ""}`,
  }),
  "stopped-early": wording<{ check: string; why: string }>({
    label: "stopped-early",
    en: ({ check, why }) => `${check} did not reach every test: ${why}`,
    ko: ({ check, why }) => `${check} 검증이 모든 테스트에 이르지 못했습니다: ${why}`,
  }),
  caveat: wording<{ check: string; text: string }>({
    en: ({ check, text }) => `${check}: ${text}`,
    ko: ({ check, text }) => `${check}: ${text}`,
  }),
  "failure-hides-tests": wording<{ checks: Names }>({
    label: "stopped-early",
    en: ({ checks }) =>
      `${someOf(checks)} still fails, and its command stops at the first failure, so later tests may not have run.`,
    ko: ({ checks }) =>
      `${someOf(checks)} 검증이 여전히 실패하는데, 그 명령은 첫 실패에서 멈추므로 뒤의 테스트는 실행되지 않았을 수 있습니다.`,
    order: {
      en: () => "Fix what fails, or say blocked if that is not part of the goal.",
      ko: () => "실패하는 것을 고치세요. 목표와 상관없는 실패라면 blocked로 답하세요.",
    },
  }),
  "old-failures": wording<{ check: string; tests: Names; summary: string }>({
    label: "old-failures",
    en: ({ check, tests, summary }) => `${check} still fails as it did at the start: ${someOf(tests) || summary}`,
    ko: ({ check, tests, summary }) => `${check} 검증이 시작할 때와 똑같이 실패합니다: ${someOf(tests) || summary}`,
  }),
  "checks-rewrite-files": wording<{ files: Names }>({
    en: ({ files }) =>
      `The checks rewrite ${someOf(files)} on every run, so the last run was not on the very content that is committed.`,
    ko: ({ files }) => `검증이 매번 파일을 고쳐 써서 마지막 실행이 커밋된 내용과 똑같지 않습니다: ${someOf(files)}`,
  }),
  "no-result": wording<{ check: string; why: string }>({
    en: ({ check, why }) => `${check} gave no result: ${why}`,
    ko: ({ check, why }) => `${check}에서 결과를 얻지 못했습니다: ${why}`,
  }),
  advice: wording<{ check: string; text: string; reviews: boolean }>({
    label: adviceLabel,
    en: ({ check, text }) => `${check}: ${text}`,
    ko: ({ check, text }) => `${check}: ${text}`,
  }),
  "more-advice": wording<{ check: string; count: number; reviews: boolean }>({
    label: adviceLabel,
    en: ({ check, count }) => `${check}: ${count} more.`,
    ko: ({ check, count }) => `${check}: ${count}건 더 있습니다.`,
  }),
  "proof-required": wording<{ why: string }>({
    en: ({ why }) => `Proof is required. ${why}`,
    ko: ({ why }) => `증명이 필요합니다. ${why}`,
    order: {
      en: () => "Add a test that fails on the starting code and passes now.",
      ko: () => "시작 코드에서는 실패하고 지금은 통과하는 테스트를 추가하세요.",
    },
  }),
}
