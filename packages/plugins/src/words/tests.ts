/** What the tests source says. */
import type { Sentence } from "./sentence.ts"

export const noRunnerStarted = (file: string): Sentence => ({
  en: `no runner started for ${file}, as when a task runner answers from its cache`,
  ko: `${file}의 러너가 시작되지 않았습니다. 태스크 러너가 캐시로 응답했을 수 있습니다`,
})

export const noCommand: Sentence = {
  en: "no test command was found: name one with --verify or tests({ command })",
  ko: "테스트 명령을 찾지 못했습니다. --verify나 tests({ command })로 지정하세요",
}

export const noPerTestResults: Sentence = { en: "no per-test results", ko: "테스트별 결과 없음" }

export const failsWithHooks = (command: string, cause: string): Sentence => ({
  en: `\`${command}\` fails with hermes-loop's hooks and passes without them, so it has no per-test results: ${cause}`,
  ko: `\`${command}\`은(는) hermes-loop의 훅이 있으면 실패하고 없으면 통과하므로 테스트별 결과가 없습니다: ${cause}`,
})

export const noTests: Sentence = { en: "the runner found no test", ko: "러너가 테스트를 찾지 못했습니다" }

export const endedEarly: Sentence = {
  en: "the runner ended before it had reported every test",
  ko: "러너가 모든 테스트 결과를 내기 전에 종료되었습니다",
}

export const stoppedEarly: Sentence = {
  en: "the runner stopped before it had run every test",
  ko: "러너가 모든 테스트를 실행하기 전에 멈췄습니다",
}

export const counts = (passed: number, failed: number, skipped: number): Sentence => ({
  en: `${failed ? `${failed} failed, ` : ""}${passed} passed${skipped ? `, ${skipped} skipped` : ""}`,
  ko: `${failed ? `${failed}개 실패, ` : ""}${passed}개 통과${skipped ? `, ${skipped}개 건너뜀` : ""}`,
})
