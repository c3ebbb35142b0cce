/** What `propose` and `discard` say. */
import type { Lang } from "../plugin/exec.ts"
import type { Outcome } from "../plugin/outcome.ts"

const en = {
  body: {
    headline: {
      "goal-met": "Goal met",
      attention: "Goal met, but needs attention",
      unverified: "Unverified: no check shows that the goal is met",
      unreviewed: "Checks pass, but nobody compared the work with the goal",
    } as Partial<Record<Outcome["kind"], string>>,
    evidence: "Evidence",
    asked: "What was asked",
    look: "Needs a look",
    ran: (base: string): string => `Ran on top of ${base}`,
    shown: "What that shows",
    notRun: "Not checked",
    reviewed: "Review",
    status: { pass: "passed", fail: "failed", error: "could not run" },
    failsAsBefore: "fails as it did before this change",
    holdout: "A check that the agent could not see",
    measured: (figures: string): string => `Measured, before and after: ${figures}`,
    earlier: (condition: string): string =>
      `Its command passed when that task was done, and was not run again: ${condition}`,
    fixed: (tests: string): string => `Failed before, and pass now: ${tests}`,
    added: (tests: string): string => `New tests: ${tests}`,
    probes: (noticed: number, all: number): string =>
      `The tests caught ${noticed} of ${all} faults put into the new code on purpose.`,
    noChecks: "There is no check, so nothing was run on the result.",
    noProof: "No check fails without this change and passes with it.",
    onlyWord: (condition: string): string => `Only the agent says so: ${condition}`,
    manual: (step: string): string => `Left to do by hand: ${step}`,
    unchanged: (task: string): string =>
      `Nothing was changed for this, as the agent says that nothing was needed: ${task}`,
    unread: (heading: string): string => `No task covered this part of the plan: ${heading}`,
    reviewer: {
      accepted: "A second agent read the change against the goal, and accepted it.",
      findings: "A second agent read the change against the goal, and has findings.",
      failed: "A second agent was to review the change, and gave no answer.",
      none: "No second agent read the change.",
    },
    finding: (text: string): string => `The reviewing agent: ${text}`,
    exam: (passed: number, all: number): string =>
      `Tests written from the goal by another agent, and kept from the author: ${passed} of ${all} pass.`,
    approved: (change: string): string => `Approved by a person: ${change}`,
    reason: (reason: string): string => `The agent's reason: ${reason}`,
    more: (count: number): string => `and ${count} more`,
  },
  noType: (subject: string): string =>
    `This project's commits start with a type, and "${subject}" has none. Add one with git commit --amend, and to the pull request's title.`,
  neverJudged: (branch: string): string =>
    `${branch} has moved since it was verified. The verified work is proposed, and the later commits are left out.`,
  conflict: (id: string, base: string, paths: string): string =>
    `The work of ${id} conflicts with ${base} in ${paths}.`,
  conflictAmongGoals: (id: string, paths: string): string =>
    `The work of ${id} conflicts with the base or with another goal's in ${paths}.`,
  hookRefused: (subject: string, said: string): string => `A commit hook refused "${subject}":\n${said}`,
  checksFail: (base: string, failures: string): string => `On top of ${base}, the checks fail:\n${failures}`,
  mergeFirst: (command: string): string =>
    `Run \`${command}\` on this branch, resolve any conflict and commit the merge.`,
  mendIt: "Then fix this, and claim the goal again:",
  mendOnly: "Fix this, and claim the goal again:",
}

const ko: typeof en = {
  body: {
    headline: {
      "goal-met": "목표 달성",
      attention: "목표 달성, 주의 필요",
      unverified: "검증 안 됨: 목표 달성을 보여 주는 검증이 없음",
      unreviewed: "검증 통과, 목표와 대조한 사람은 없음",
    },
    evidence: "검증 결과",
    asked: "요청한 것",
    look: "살펴볼 것",
    ran: (base) => `${base} 위에서 실행한 것`,
    shown: "확인된 것",
    notRun: "확인하지 않은 것",
    reviewed: "리뷰",
    status: { pass: "통과", fail: "실패", error: "실행하지 못함" },
    failsAsBefore: "변경 전과 똑같이 실패",
    holdout: "에이전트가 볼 수 없는 검증",
    measured: (figures) => `변경 전후 측정값: ${figures}`,
    earlier: (condition) => `그 작업을 마칠 때 명령이 통과했고 다시 실행하지는 않았습니다: ${condition}`,
    fixed: (tests) => `전에는 실패했고 지금은 통과: ${tests}`,
    added: (tests) => `새 테스트: ${tests}`,
    probes: (noticed, all) => `새 코드에 일부러 넣은 결함 ${all}개 중 ${noticed}개를 테스트가 잡았습니다.`,
    noChecks: "검증이 없어 결과에 대해 실행한 것이 없습니다.",
    noProof: "이 변경이 없으면 실패하고 있으면 통과하는 검증이 없습니다.",
    onlyWord: (condition) => `에이전트의 말뿐입니다: ${condition}`,
    manual: (step) => `직접 해야 할 일: ${step}`,
    unchanged: (task) => `바꿀 필요가 없다는 에이전트의 말에 따라 아무것도 바꾸지 않았습니다: ${task}`,
    unread: (heading) => `어느 작업도 다루지 않은 계획 항목: ${heading}`,
    reviewer: {
      accepted: "다른 에이전트가 변경을 목표와 대조해 읽고 받아들였습니다.",
      findings: "다른 에이전트가 변경을 목표와 대조해 읽고 지적을 남겼습니다.",
      failed: "리뷰를 맡은 에이전트가 답하지 않았습니다.",
      none: "변경을 읽은 다른 에이전트는 없습니다.",
    },
    finding: (text) => `리뷰 에이전트의 지적: ${text}`,
    exam: (passed, all) => `다른 에이전트가 목표만 보고 쓴 숨은 테스트 ${all}개 중 ${passed}개가 통과합니다.`,
    approved: (change) => `사람이 승인한 변경: ${change}`,
    reason: (reason) => `에이전트가 밝힌 이유: ${reason}`,
    more: (count) => `외 ${count}개`,
  },
  noType: (subject) =>
    `이 프로젝트의 커밋 제목은 타입으로 시작하는데 "${subject}"에는 없습니다. git commit --amend로 붙이고 풀 리퀘스트 제목에도 붙이세요.`,
  neverJudged: (branch) =>
    `${branch} 브랜치가 확인 이후에 바뀌었습니다. 확인된 내용만 제안하고, 그 뒤의 커밋은 뺍니다.`,
  conflict: (id, base, paths) => `${id}의 작업이 ${base} 브랜치와 충돌합니다: ${paths}`,
  conflictAmongGoals: (id, paths) => `${id}의 작업이 기준 브랜치 또는 다른 목표의 작업과 충돌합니다: ${paths}`,
  hookRefused: (subject, said) => `커밋 훅이 "${subject}" 커밋을 거부했습니다:\n${said}`,
  checksFail: (base, failures) => `${base} 위에서 검증이 실패합니다:\n${failures}`,
  mergeFirst: (command) => `이 브랜치에서 \`${command}\` 명령을 실행하고, 충돌을 해결한 뒤 병합을 커밋하세요.`,
  mendIt: "그런 다음 아래 문제를 고치고 다시 완료를 주장하세요:",
  mendOnly: "아래 문제를 고치고 다시 완료를 주장하세요:",
}

export const proposalWords = (lang: Lang): typeof en => (lang === "ko" ? ko : en)
