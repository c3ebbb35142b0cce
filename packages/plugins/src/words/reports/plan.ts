/** What the terminal and the reports say of a plan. */
import type { Lang } from "@hermes-loop/core/plugin/exec.ts"

const en = {
  tasks: "Tasks",
  columns: { task: "Task", outcome: "Outcome", proof: "Proof", attention: "Attention", cost: "Spent" },
  outcome: { ticked: "ticked in the file", queued: "not started", byPerson: "left to you" },
  heldUp: (tasks: string): string => `held up by task ${tasks}`,
  after: (tasks: string): string => `depends on ${tasks || "none"}`,
  atTheEnd: "At the end",
  manual: "Left to you",
  unchanged: "Nothing was changed, and only the agent says that nothing was needed",
  background: "Background for every task",
  unread: "In no task, so not done or run",
  task: (n: number): string => `Task ${n}`,
  done: (done: number, all: number): string => `${done} of ${all} ${all === 1 ? "task" : "tasks"} done`,
  needLook: (count: number): string => (count === 1 ? "1 task needs a look." : `${count} tasks need a look.`),
  flagged: (count: number): string => (count === 1 ? "1 thing was flagged." : `${count} things were flagged.`),
  vouched: (count: number): string =>
    `${count} ${count === 1 ? "condition rests" : "conditions rest"} on the agent’s word alone.`,
  spent: (amount: string): string => `Spent: ${amount}`,
  toAnswer: "Go to the commands",
  nothingFlagged: "Nothing was flagged.",
  discarded: "The plan was discarded. Its work is under refs/hermes-loop/.",
  lookAt: "Look at these first",
  report: "Full report",
  approveAll: "Yes: accept the changes of every task",
}

const ko: typeof en = {
  tasks: "작업",
  columns: { task: "작업", outcome: "결과", proof: "증명", attention: "주의", cost: "사용량" },
  outcome: { ticked: "파일에 체크됨", queued: "시작 전", byPerson: "직접 할 일" },
  heldUp: (tasks) => `작업 ${tasks} 때문에 대기`,
  after: (tasks) => `선행 작업 ${tasks || "없음"}`,
  atTheEnd: "마지막에",
  manual: "직접 할 일",
  unchanged: "바꾼 것이 없고, 바꿀 필요가 없었다는 것은 에이전트의 주장뿐인 작업",
  background: "모든 작업의 배경",
  unread: "어느 작업에도 속하지 않아 하지 않는 부분",
  task: (n) => `작업 ${n}`,
  done: (done, all) => `작업 ${all}개 중 ${done}개 완료`,
  needLook: (count) => `살펴볼 작업이 ${count}개 있습니다.`,
  flagged: (count) => `눈여겨볼 것이 ${count}가지 있습니다.`,
  vouched: (count) => `조건 ${count}개는 에이전트의 주장뿐입니다.`,
  spent: (amount) => `사용량: ${amount}`,
  toAnswer: "명령으로 이동",
  nothingFlagged: "눈여겨볼 것은 없습니다.",
  discarded: "이 계획은 폐기되었습니다. 결과는 refs/hermes-loop/ 아래에 있습니다.",
  lookAt: "먼저 살펴볼 작업",
  report: "전체 보고서",
  approveAll: "예: 모든 작업의 변경을 승인",
}

export const planWords = (lang: Lang): typeof en => (lang === "ko" ? ko : en)

/** How a plan's file may start the title of its task `n`: "Task 3: " or "3. ". */
export const taskNumber = (n: number): RegExp => RegExp(`^(?:(?:task|작업) ?)?${n}[.:)]\\s+`, "i")
