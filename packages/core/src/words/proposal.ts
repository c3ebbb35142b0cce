/** What `propose` and `discard` say. */
import type { Lang } from "../plugin/exec.ts"

const en = {
  body: {
    asked: "What was asked",
    changed: "What changed",
    proof: "Proof",
    tests: "Tests that were mended or added:",
    approved: "Approved test changes",
    attention: "Attention",
    reason: (reason: string): string => `The agent's reason: ${reason}`,
    more: (count: number): string => `and ${count} more`,
    ranAgain: (base: string, checks: string): string => `The checks were run again on top of ${base}: ${checks}.`,
    noChecks: "There is no check, so nothing was run on the result.",
  },
  neverJudged: (branch: string): string =>
    `${branch} has moved since its gate. What the gate judged is proposed, and the later commits are left out.`,
  conflict: (id: string, base: string, paths: string): string =>
    `The work of ${id} conflicts with ${base} in ${paths}.`,
  conflictAmongGoals: (id: string, paths: string): string =>
    `The work of ${id} conflicts with the base or with another goal's in ${paths}.`,
  hookRefused: (subject: string, said: string): string => `A commit hook refused "${subject}":\n${said}`,
  checksFail: (base: string, failures: string): string => `On top of ${base}, the checks fail:\n${failures}`,
  mergeFirst: (command: string): string =>
    `Run \`${command}\` on this branch, resolve any conflict and commit the merge.`,
  mendIt: "Then mend this, and claim the goal again:",
  mendOnly: "Mend this, and claim the goal again:",
}

const ko: typeof en = {
  body: {
    asked: "요청한 것",
    changed: "바뀐 것",
    proof: "증명",
    tests: "고쳐졌거나 추가된 테스트:",
    approved: "승인된 테스트 변경",
    attention: "주의",
    reason: (reason) => `에이전트가 밝힌 이유: ${reason}`,
    more: (count) => `외 ${count}개`,
    ranAgain: (base, checks) => `${base} 위에서 검증을 다시 실행했습니다: ${checks}.`,
    noChecks: "검증이 없어 결과에 대해 실행한 것이 없습니다.",
  },
  neverJudged: (branch) =>
    `${branch} 브랜치가 게이트 이후에 바뀌었습니다. 게이트가 판정한 내용만 제안하고, 그 뒤의 커밋은 뺍니다.`,
  conflict: (id, base, paths) => `${id}의 작업이 ${base} 브랜치와 충돌합니다: ${paths}`,
  conflictAmongGoals: (id, paths) => `${id}의 작업이 기준 브랜치 또는 다른 목표의 작업과 충돌합니다: ${paths}`,
  hookRefused: (subject, said) => `커밋 훅이 "${subject}" 커밋을 거부했습니다:\n${said}`,
  checksFail: (base, failures) => `${base} 위에서 검증이 실패합니다:\n${failures}`,
  mergeFirst: (command) => `이 브랜치에서 \`${command}\` 명령을 실행하고, 충돌을 해결한 뒤 병합을 커밋하세요.`,
  mendIt: "그런 다음 아래 문제를 고치고 다시 완료를 주장하세요:",
  mendOnly: "아래 문제를 고치고 다시 완료를 주장하세요:",
}

export const proposalWords = (lang: Lang): typeof en => (lang === "ko" ? ko : en)
