/** What a loop is said to be doing in each stage of the gate, by the name of its span. */
import type { Lang } from "../plugin/exec.ts"

type Bilingual = readonly [en: string, ko: string]

/** A span that is not here counts as the one around it. */
const STAGES: Readonly<Record<string, Bilingual>> = {
  "clean-checkout": ["running the checks in a clean checkout", "깨끗한 체크아웃에서 검증을 실행하는 중"],
  "starting-tests": ["running the starting tests on the new code", "시작할 때의 테스트를 새 코드에서 실행하는 중"],
  "starting-settings": ["running the checks with the starting settings", "시작할 때의 설정으로 검증을 실행하는 중"],
  "unknown-files": [
    "finding out which changed files the checks depend on",
    "검증이 어떤 변경 파일에 의존하는지 확인하는 중",
  ],
  holdouts: ["running the holdout checks", "숨은 검증(--holdout)을 실행하는 중"],
  "sound-base": ["checking the results that the loop started from", "시작할 때의 결과를 확인하는 중"],
  "test-changes": ["comparing the changed tests with the old ones", "바뀐 테스트를 이전 테스트와 비교하는 중"],
  proof: ["looking for a test that shows the change", "변경을 입증하는 테스트를 찾는 중"],
  record: ["recording which code each test runs", "테스트마다 어떤 코드를 실행하는지 기록하는 중"],
  "starting code": ["running the new tests on the old code", "새 테스트를 이전 코드에서 실행하는 중"],
  probes: [
    "breaking the changed code to see if a test notices",
    "바뀐 코드를 일부러 깨뜨려 테스트가 알아채는지 보는 중",
  ],
  "untested-code": ["looking for changed code that no test runs", "테스트가 실행하지 않는 변경 코드를 찾는 중"],
  "weakened-tests": [
    "checking that changed tests still catch faults",
    "바뀐 테스트가 여전히 결함을 잡는지 확인하는 중",
  ],
  shortcuts: ["looking for code that special-cases the tests", "테스트만 통과시키는 코드를 찾는 중"],
  "lab-limits": [
    "checking what the tests need from outside the project",
    "테스트가 프로젝트 밖에서 필요로 하는 것을 확인하는 중",
  ],
  "claim-checks": ["running the final checks", "최종 검증을 실행하는 중"],
  "agent-commands": [
    "trying the commands that the agent wrote for its conditions",
    "에이전트가 완료 조건에 적은 명령을 실행하는 중",
  ],
  "mended tests": [
    "running the tests that now pass on the old code",
    "이제 통과하는 테스트를 이전 코드에서 실행하는 중",
  ],
  measure: ["measuring the result against the target", "결과를 측정해 목표치와 비교하는 중"],
  "final-tests": ["looking for proof in the final checks", "최종 검증에서 증거를 찾는 중"],
  "exam-proof": ["running the exam on the old code", "시험을 이전 코드에서 실행하는 중"],
  exam: ["running the exam", "시험을 실행하는 중"],
  review: ["the reviewer is reading the change", "리뷰어가 변경을 읽는 중"],
}

const en = {
  checks: (names: string): string => (names ? `Running ${names}` : "Saving the work"),
  reading: "reading the change",
  step: (n: number, all: number, doing: string): string => `Step ${n} of ${all}: ${doing}`,
  run: (n: number, what: string): string => `run ${n}: ${what}`,
}

const ko: typeof en = {
  checks: (names) => (names ? `${names} 실행 중` : "작업을 저장하는 중"),
  reading: "변경을 읽는 중",
  step: (n, all, doing) => `${all}단계 중 ${n}단계: ${doing}`,
  run: (n, what) => `${n}번째 실행: ${what}`,
}

export const stageWords = (lang: Lang): typeof en => (lang === "ko" ? ko : en)

export const stageText = (span: string, lang: Lang): string | undefined => STAGES[span]?.[Number(lang === "ko")]
