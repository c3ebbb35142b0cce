/** What is said of the agent's calls, and why a loop stops. */
export const en = {
  goalMet: "The checks pass, and no condition is open.",
  awaitsApproval: (count: number): string =>
    `Everything is done except ${count === 1 ? "one change" : `${count} changes`} that only you can accept.`,
  agentBlocked: (why: string): string => `The agent is blocked: ${why}`,
  refusedTwice: "The agent repeated a claim that was refused for the same change.",
  mayItChange: "Does the goal really need this change?",
  howToGoOn: "Decide what the agent should try next, or change the goal's conditions.",
  /** What stands for the text of a `--note` in a suggested command. */
  hint: { answer: "your answer", instead: "what to do instead", next: "what to try next" },
  agentKeepsFailing: (error: string): string => `The agent failed three times in a row: ${error}`,
  denied: (commands: string): string =>
    `The agent made no progress and was denied these commands: ${commands}. May it run them?`,
  maxIter: (most: number): string =>
    most === 1 ? "The only iteration is used up." : `All ${most} iterations are used.`,
  budget: (flag: string, cap: string): string => `The cap ${flag} ${cap} is reached.`,
  idle: (count: number): string =>
    count === 1 ? "The last iteration produced nothing new." : `${count} iterations in a row produced nothing new.`,
  busy: (count: number): string => `${count} iterations in a row changed files, but the checks got no better.`,
  checksFail: (checks: string): string => `Still failing: ${checks}.`,
  conditionsOpen: (conditions: string): string => `Conditions still open: ${conditions}.`,
  stopped: "Stopped on request. The work so far is kept.",
  noClaim: "(no report from the agent)",
  timedOut: (seconds: number): string => `The agent was stopped after ${seconds} s. Its work is kept and verified.`,
  silent: (seconds: number): string =>
    `The agent printed nothing for ${seconds} s and was stopped. Its work is kept and verified.`,
  wasDenied: (acts: readonly string[]): string => `The agent was not allowed: ${acts.join("; ")}`,
  jobsEnded: (jobs: string): string =>
    `The agent left this running in the background, and it was ended with the turn: ${jobs}. A job has to finish within the turn that starts it.`,
  passWithoutClaim: "The checks pass, but the agent has not said that the goal is met.",
  lastSaid: (message: string): string => `The agent last said: "${message}"`,
  failedAtStart: (count: number): string => `Failed at the start too (${count}):`,
  agentFailed: (error: string): string => `The agent failed: ${error}`,
  refusedWrites: (paths: string, flags: string): string =>
    `The sandbox refused writes to: ${paths}. If the agent or a hook of yours needs that, add ${flags}.`,
  sandboxDidNotStart:
    "The sandbox did not start. Run `hermes-loop doctor`, or set HERMES_LOOP_SANDBOX=none to go without it.",
  fallsBack: (agent: string, why: string): string => `Going on with ${agent}. ${why}`.trim(),
  usageLimit: (error: string): string => `Usage limit: ${error}`,
  overloaded: (error: string): string => `The model is unavailable, retrying: ${error}`,
}

export const ko: typeof en = {
  goalMet: "검증을 통과했고 남은 완료 조건이 없습니다.",
  awaitsApproval: (count) => `사용자만 승인할 수 있는 변경 ${count}건을 빼고 모두 끝났습니다.`,
  agentBlocked: (why) => `에이전트가 막혔습니다: ${why}`,
  refusedTwice: "같은 변경 때문에 거부된 완료 주장을 에이전트가 되풀이했습니다.",
  mayItChange: "목표에 이 변경이 정말 필요한가요?",
  howToGoOn: "에이전트가 다음에 무엇을 시도할지 정하거나 완료 조건을 바꿔 주세요.",
  hint: { answer: "답변", instead: "대신 할 일", next: "다음에 시도할 것" },
  agentKeepsFailing: (error) => `에이전트가 세 번 연속 실패했습니다: ${error}`,
  denied: (commands) => `에이전트가 진전 없이 다음 명령을 거부당했습니다: ${commands}. 실행을 허용할까요?`,
  maxIter: (most) => `최대 반복 ${most}회를 모두 썼습니다.`,
  budget: (flag, cap) => `${flag} ${cap} 한도에 도달했습니다.`,
  idle: (count) =>
    count === 1 ? "마지막 반복에 새로운 변경이 없었습니다." : `${count}회 연속으로 새로운 변경이 없었습니다.`,
  busy: (count) => `${count}회 연속으로 파일은 바뀌었지만 검증 결과가 나아지지 않았습니다.`,
  checksFail: (checks) => `아직 실패하는 검증: ${checks}.`,
  conditionsOpen: (conditions) => `남은 완료 조건: ${conditions}.`,
  stopped: "요청에 따라 멈췄습니다. 지금까지의 작업은 보존됩니다.",
  noClaim: "(에이전트의 보고 없음)",
  timedOut: (seconds) => `${seconds}초가 지나 에이전트를 종료했습니다. 작업은 보존하고 검증합니다.`,
  silent: (seconds) => `${seconds}초 동안 출력이 없어 에이전트를 종료했습니다. 작업은 보존하고 검증합니다.`,
  wasDenied: (acts) => `에이전트에게 허용되지 않은 것: ${acts.join("; ")}`,
  jobsEnded: (jobs) =>
    `에이전트가 백그라운드에 남긴 작업을 턴과 함께 종료했습니다: ${jobs}. 작업은 그것을 시작한 턴 안에 끝나야 합니다.`,
  passWithoutClaim: "검증은 통과하지만 에이전트의 완료 주장이 없습니다.",
  lastSaid: (message) => `에이전트의 마지막 말: "${message}"`,
  failedAtStart: (count) => `시작할 때도 실패한 것(${count}개):`,
  agentFailed: (error) => `에이전트가 실패했습니다: ${error}`,
  refusedWrites: (paths, flags) =>
    `샌드박스가 다음 경로에 쓰는 것을 막았습니다: ${paths}. 에이전트나 훅에 필요하면 다음을 붙이세요: ${flags}`,
  sandboxDidNotStart:
    "샌드박스가 시작되지 않았습니다. `hermes-loop doctor`를 실행하거나, HERMES_LOOP_SANDBOX=none으로 샌드박스 없이 실행하세요.",
  fallsBack: (agent, why) => `${agent}(으)로 계속합니다. ${why}`.trim(),
  usageLimit: (error) => `사용량 한도: ${error}`,
  overloaded: (error) => `모델을 쓸 수 없어 다시 시도합니다: ${error}`,
}
