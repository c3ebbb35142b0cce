/** The words that the terminal and the reports share, so that a thing has one name in both. */
import type { Lang } from "@hermes-loop/core/plugin/exec.ts"

const en = {
  headline: {
    "goal-met": "Goal met",
    attention: "Goal met, but needs attention",
    drifted: "Goal met, but the branch has changed since",
    approval: "Needs your approval",
    blocked: "Blocked: needs your answer",
    "no-progress": "Stopped: no progress",
    "max-iter": "Stopped: out of iterations",
    budget: "Stopped: out of budget",
    "user-stop": "Stopped on request",
    error: "Stopped by an error",
    open: "Still open",
    running: "Still running",
    waiting: "Waiting to go on",
    interrupted: "Interrupted",
    finished: "Finished",
  },
  /** For a cell in a list. */
  short: {
    "goal-met": "goal met",
    attention: "needs attention",
    approval: "needs approval",
    blocked: "blocked",
    "no-progress": "no progress",
    "max-iter": "out of iterations",
    budget: "out of budget",
    "user-stop": "stopped",
    error: "error",
    open: "open",
    running: "running",
    waiting: "waiting",
    interrupted: "interrupted",
    finished: "finished",
  },
  proof: { proven: "Proven", "no-regression": "No regression", unverified: "Unverified" },
  movement: { progress: "progress", busy: "no progress", idle: "nothing new" },
  shownBy: { command: "Check", test: "Shown by tests", review: "Accepted by the reviewer", word: "Agent’s word only" },
  /** Of an item that awaits approval. */
  facts: {
    passedAtStart: { yes: "Passed at the start", no: "Failed at the start", unknown: "Result at the start not known" },
    oldHoldsOnNewCode: {
      yes: "Old test holds on the new code",
      no: "Old test fails on the new code",
      unknown: "Old test not run on the new code",
    },
    newFailsOnOldCode: {
      yes: "New test fails on the old code",
      no: "New test passes on the old code too",
      unknown: "New test not run on the old code",
    },
  },
}

const ko: typeof en = {
  headline: {
    "goal-met": "목표 달성",
    attention: "목표 달성, 주의 필요",
    drifted: "목표 달성, 그 뒤 브랜치가 바뀜",
    approval: "승인이 필요합니다",
    blocked: "막힘: 답변이 필요합니다",
    "no-progress": "중단: 진전 없음",
    "max-iter": "중단: 반복 한도 도달",
    budget: "중단: 예산 소진",
    "user-stop": "요청에 따라 중단",
    error: "오류로 중단",
    open: "진행 중",
    running: "실행 중",
    waiting: "재개 대기 중",
    interrupted: "실행이 끊김",
    finished: "종료",
  },
  short: {
    "goal-met": "목표 달성",
    attention: "주의 필요",
    approval: "승인 필요",
    blocked: "막힘",
    "no-progress": "진전 없음",
    "max-iter": "반복 한도",
    budget: "예산 소진",
    "user-stop": "중단",
    error: "오류",
    open: "진행 중",
    running: "실행 중",
    waiting: "대기 중",
    interrupted: "끊김",
    finished: "종료",
  },
  proof: { proven: "증명됨", "no-regression": "회귀 없음", unverified: "검증 안 됨" },
  movement: { progress: "진전 있음", busy: "진전 없음", idle: "새 내용 없음" },
  shownBy: { command: "검증", test: "테스트로 확인", review: "리뷰어가 수락", word: "에이전트 주장뿐" },
  facts: {
    passedAtStart: { yes: "시작할 때 통과", no: "시작할 때 실패", unknown: "시작할 때의 결과 모름" },
    oldHoldsOnNewCode: {
      yes: "이전 테스트가 새 코드에서 통과",
      no: "이전 테스트가 새 코드에서 실패",
      unknown: "이전 테스트를 새 코드에서 실행하지 못함",
    },
    newFailsOnOldCode: {
      yes: "새 테스트가 이전 코드에서 실패",
      no: "새 테스트가 이전 코드에서도 통과",
      unknown: "새 테스트를 이전 코드에서 실행하지 못함",
    },
  },
}

export const STATES: Readonly<Record<Lang, typeof en>> = { en, ko }
