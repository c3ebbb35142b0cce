/** What a plan says, to the person and to its tasks' agents. */
import type { Lang } from "../plugin/exec.ts"

const en = {
  task: (n: number, of: number, title: string): string => `Task ${n}/${of}: ${title}`,
  taskStopped: (n: number, title: string, why: string): string => `Task ${n} (${title}): ${why}`,
  done: "Every task is done.",
  awaitsApproval: (tasks: string): string =>
    `Every task is done, except for changes that need your approval (task ${tasks}).`,
  stopped: "Stopped on request. The work so far is kept.",
  budget: (flag: string, cap: number): string => `The plan has used up ${flag} ${cap}.`,
  nothingOpen: (command: string): string => `No task is open. To run this plan anew, first: ${command}`,
  tasksGone: (titles: string): string => `The plan no longer has these tasks, so they are left out: ${titles}`,
  commandsChanged: (from: string, to: string): string => `The plan's validation commands have changed: ${from} → ${to}`,
  agentsTick: (titles: string): string =>
    `These tasks were ticked while an agent was at work, and have not been verified, so they stay open: ${titles}. To skip one, take it out of the file.`,
  leftBehind: (branch: string): string =>
    `${branch} never met its goal, so the plan goes on without it. Its work stays on that branch.`,
  unread: (headings: string): string =>
    `No task covers what is under these headings, so it is not done or run: ${headings}`,
  background: (headings: string): string => `Every agent reads these as background, and none is a task: ${headings}`,
  ranChecks: "Ran the checks. There was nothing to change.",
  edited: (text: string): string => `The goal has been edited in its file, and now reads:\n${text}`,
  briefing: {
    heading: "# The plan",
    yours: (n: number, of: number, title: string): string =>
      `Your goal is task ${n} of ${of} in the plan below: "${title}". Leave the other tasks to their own loops, and do not tick them. The loop commits for you, so skip any step that says to. The checks must pass when you end, so if your task is to write tests that fail at first, also write the code that makes them pass.`,
    manual: (steps: string): string => `These steps are a person's, so leave them out: ${steps}`,
    lastTry: (branch: string, why: string): string =>
      `An earlier try at this task is on the branch ${branch}. Take from it what helps. It ended so: ${why}`,
    tooLong: (source: string): string => `The whole plan is in ${source}. Its tasks are:`,
    earlier: "## What the earlier tasks did, the latest first",
    noted: "Noted",
  },
}

const ko: typeof en = {
  task: (n, of, title) => `작업 ${n}/${of}: ${title}`,
  taskStopped: (n, title, why) => `작업 ${n} (${title}): ${why}`,
  done: "모든 작업을 마쳤습니다.",
  awaitsApproval: (tasks) => `모든 작업을 마쳤고, 승인이 필요한 변경만 남았습니다 (작업 ${tasks}).`,
  stopped: "요청에 따라 중단했습니다. 지금까지의 결과는 보존됩니다.",
  budget: (flag, cap) => `계획이 ${flag} ${cap} 예산을 다 썼습니다.`,
  nothingOpen: (command) => `남은 작업이 없습니다. 이 계획을 처음부터 다시 실행하려면 먼저: ${command}`,
  tasksGone: (titles) => `계획에서 없어진 작업은 뺍니다: ${titles}`,
  commandsChanged: (from, to) => `계획의 검증 명령이 바뀌었습니다: ${from} → ${to}`,
  agentsTick: (titles) =>
    `다음 작업은 에이전트가 일하는 동안 체크되었고 확인된 적이 없어 그대로 실행합니다: ${titles}. 건너뛰려면 파일에서 지우세요.`,
  leftBehind: (branch) => `${branch} 브랜치는 목표를 달성하지 못해 빼고 진행합니다. 내용은 그 브랜치에 남아 있습니다.`,
  unread: (headings) => `다음 제목 아래의 내용은 어느 작업에도 속하지 않아 하지도, 실행하지도 않습니다: ${headings}`,
  background: (headings) => `다음은 작업이 아니며, 모든 에이전트가 배경으로 읽습니다: ${headings}`,
  ranChecks: "검증을 실행했습니다. 바꿀 것은 없었습니다.",
  edited: (text) => `파일에서 목표가 수정되어 이제 다음과 같습니다:\n${text}`,
  briefing: {
    heading: "# 계획",
    yours: (n, of, title) =>
      `당신의 목표는 아래 계획의 작업 ${of}개 중 ${n}번째입니다: "${title}". 다른 작업은 각자의 루프가 맡으니 하지도, 체크하지도 마세요. 커밋은 루프가 하니 커밋 단계는 건너뛰세요. 끝낼 때는 검증이 통과해야 하므로, 처음에 실패하는 테스트를 쓰는 작업이라면 그 테스트를 통과시키는 코드도 쓰세요.`,
    manual: (steps) => `다음 단계는 사람이 하니 건너뛰세요: ${steps}`,
    lastTry: (branch, why) =>
      `이 작업의 이전 시도가 ${branch} 브랜치에 있습니다. 쓸 만한 것은 가져오세요. 끝난 이유: ${why}`,
    tooLong: (source) => `계획 전체는 ${source}에 있습니다. 작업 목록:`,
    earlier: "## 앞선 작업이 한 일 (최근 순)",
    noted: "메모",
  },
}

export const planWords = (lang: Lang): typeof en => (lang === "ko" ? ko : en)
