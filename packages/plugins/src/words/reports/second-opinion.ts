import type { Lang } from "@hermes-loop/core/plugin/exec.ts"

const en = {
  heading: "Compared with the goal",
  review: {
    accepted: "Reviewer: accepted the work",
    findings: "Reviewer: did not accept the work",
    failed: "Reviewer: gave no result",
    none: "Reviewer: has not read the work as it is now",
  },
  state: {
    shown: "Shown by a failing test",
    opinion: "Opinion, with no test",
    dropped: "Dropped, as its test passes",
    mended: "Fixed",
  },
  exam: (tests: number, failed: number): string =>
    tests === 0 ? "Exam: no test has run" : `Exam: ${tests - failed} of ${tests} passed`,
  fails: "Fails",
  note: "Examiner’s note",
}

const ko: typeof en = {
  heading: "목표와 대조한 결과",
  review: {
    accepted: "리뷰어: 작업을 수락함",
    findings: "리뷰어: 작업을 수락하지 않음",
    failed: "리뷰어: 결과를 내지 못함",
    none: "리뷰어: 지금의 작업은 읽지 않음",
  },
  state: {
    shown: "실패하는 테스트로 확인됨",
    opinion: "테스트 없는 의견",
    dropped: "테스트가 통과해 기각됨",
    mended: "고쳐짐",
  },
  exam: (tests, failed) => (tests === 0 ? "시험: 실행된 테스트 없음" : `시험: ${tests}개 중 ${tests - failed}개 통과`),
  fails: "실패",
  note: "출제자 메모",
}

export const SECOND_OPINION: Readonly<Record<Lang, typeof en>> = { en, ko }
