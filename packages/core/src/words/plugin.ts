/** What is said of a plugin's sources. */
export const en = {
  source: {
    missing: "not loaded, because the config or its plugin changed or is gone",
    timedOut: (seconds: number): string => `timed out after ${seconds} s (--check-timeout)`,
    endedEarly: (seconds: number): string => `was stopped after ${seconds} s, far past its usual time`,
    noAgent: (name: string): string => `there is no agent "${name}"`,
    noBudget: "the loop's budget is used up",
  },
}

export const ko: typeof en = {
  source: {
    missing: "설정이나 플러그인이 바뀌었거나 없어져 불러오지 않았습니다",
    timedOut: (seconds) => `${seconds}초 안에 끝나지 않았습니다 (--check-timeout)`,
    endedEarly: (seconds) => `평소보다 훨씬 오래 걸려 ${seconds}초 만에 중단했습니다`,
    noAgent: (name) => `"${name}" 에이전트가 없습니다`,
    noBudget: "루프의 예산을 모두 썼습니다",
  },
}
