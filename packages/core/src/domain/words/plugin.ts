/** What is said of a plugin's sources. */
export const en = {
  source: {
    timedOut: (seconds: number): string => `timed out after ${seconds} s (--check-timeout)`,
    endedEarly: (seconds: number): string => `was ended after ${seconds} s, far past its usual time`,
    fails: (name: string, what: string): string =>
      `The check ${name}, which runs only at a claim, does not pass: ${what}`,
    advice: (name: string, what: string): string => `${name}: ${what}`,
    couldNotRun: (name: string, why: string): string => `${name} could not run: ${why}`,
    noAgent: (name: string): string => `there is no agent "${name}"`,
    noBudget: "the loop's budget is used up",
    more: (name: string, count: number): string => `${name} has ${count} more findings.`,
  },
}

export const ko: typeof en = {
  source: {
    timedOut: (seconds) => `${seconds}초 안에 끝나지 않았습니다 (--check-timeout)`,
    endedEarly: (seconds) => `평소보다 훨씬 오래 걸려 ${seconds}초 만에 중단했습니다`,
    fails: (name, what) => `완료 주장 때만 실행하는 ${name} 검증이 통과하지 않습니다: ${what}`,
    advice: (name, what) => `${name}: ${what}`,
    couldNotRun: (name, why) => `${name} 검증을 실행하지 못했습니다: ${why}`,
    noAgent: (name) => `"${name}" 에이전트가 없습니다`,
    noBudget: "루프의 예산을 모두 썼습니다",
    more: (name, count) => `${name}의 지적 사항이 ${count}개 더 있습니다.`,
  },
}
