/** What is said of a plugin's sources, and of those that run only at a claim. */
export const en = {
  source: {
    timedOut: (seconds: number): string => `timed out after ${seconds} s (--check-timeout)`,
    endedEarly: (seconds: number): string => `was ended after ${seconds} s, far past its usual time`,
    noAgent: (name: string): string => `there is no agent "${name}"`,
    noBudget: "the loop's budget is used up",
    noResult: (name: string, why: string): string => `${name} gave no result: ${why}`,
    more: (name: string, count: number): string => `${name}: ${count} more.`,
    fails: (name: string, what: string): string => `${name} runs at each claim, and does not pass: ${what}`,
    sentBack: "A reviewer read the work and sent it back:",
    rewrote: (files: string): string =>
      `A check that runs at the claim rewrote ${files}. The branch holds what was there before it ran.`,
    needsChanged: (checks: string, files: string): string =>
      `${checks} passes with the changes to ${files}, and fails without them.`,
    notReplayed: (checks: string): string =>
      `${checks} cannot pass in a scratch checkout, so it was not verified on the committed files and its starting scripts.`,
  },
}

export const ko: typeof en = {
  source: {
    timedOut: (seconds) => `${seconds}초 안에 끝나지 않았습니다 (--check-timeout)`,
    endedEarly: (seconds) => `평소보다 훨씬 오래 걸려 ${seconds}초 만에 중단했습니다`,
    noAgent: (name) => `"${name}" 에이전트가 없습니다`,
    noBudget: "루프의 예산을 모두 썼습니다",
    noResult: (name, why) => `${name}에서 결과를 얻지 못했습니다: ${why}`,
    more: (name, count) => `${name}: ${count}건 더 있습니다.`,
    fails: (name, what) => `완료 주장마다 실행하는 ${name} 검증이 통과하지 않습니다: ${what}`,
    sentBack: "리뷰어가 작업을 읽고 돌려보냈습니다:",
    rewrote: (files) =>
      `완료 주장 때 실행한 검증이 파일을 고쳐 썼습니다: ${files}. 브랜치에는 그 전의 내용이 있습니다.`,
    needsChanged: (checks, files) => `${checks} 검증은 ${files} 변경이 있어야 통과하고, 없으면 실패합니다.`,
    notReplayed: (checks) =>
      `${checks} 검증은 임시 체크아웃에서 통과할 수 없어, 커밋된 파일과 시작할 때의 스크립트만으로는 확인하지 못했습니다.`,
  },
}
