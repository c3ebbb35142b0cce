/** Of the reviewer and the exam. What the gate finds with them is in findings/exam.ts. */
import type { Explained } from "../domain/errors.ts"
import type { Lang } from "../plugin/exec.ts"

const en = {
  reviewAgain: (command: string): string => `To try again: \`${command}\`.`,
  reviewOutside: (command: string): string =>
    `To try again, run \`${command}\` and then \`step\`, outside any agent's sandbox: a reviewer needs the network.`,
  noneStands: "none of the reviewer's findings stands",
  writing: "The examiner is writing tests from the goal. The agent will not see them.",
  written: (files: number): string => `The exam is written: ${files} file${files === 1 ? "" : "s"}.`,
  wroteNothing: (why: string): string => `The examiner wrote no test${why ? `: ${why}` : "."}`,
  note: (text: string): string => `Examiner: ${text}`,
  leftOut: (files: string): string => `Left out of the exam, as product code, too large or not text: ${files}`,
  cutShort: (why: string): string => `The exam may be incomplete, since the examiner failed: ${why}`,
  noneRan: "No new test ran. The checks run only new files, and only where they look for tests.",
  needOutside: (tests: string): string => `These need a server that they did not start, and take no part: ${tests}`,
  noGoal: "No goal was given. Go by what the change itself, its tests and its commit messages set out to do.",
}

const ko: typeof en = {
  reviewAgain: (command) => `다시 시도하려면: \`${command}\``,
  reviewOutside: (command) =>
    `다시 시도하려면 \`${command}\` 후 \`step\`을 에이전트의 샌드박스 밖에서 실행하세요. 리뷰어에게는 네트워크가 필요합니다.`,
  noneStands: "리뷰어의 지적 중 남은 것이 없습니다",
  writing: "출제자가 목표를 보고 테스트를 쓰는 중입니다. 에이전트에게는 보이지 않습니다.",
  written: (files) => `시험을 만들었습니다: 파일 ${files}개.`,
  wroteNothing: (why) => `출제자가 테스트를 쓰지 않았습니다${why ? `: ${why}` : "."}`,
  note: (text) => `출제자: ${text}`,
  leftOut: (files) => `제품 코드이거나, 너무 크거나, 텍스트가 아니어서 시험에서 뺀 파일: ${files}`,
  cutShort: (why) => `출제자가 도중에 실패해 시험이 완전하지 않을 수 있습니다: ${why}`,
  noneRan: "새 테스트가 하나도 돌지 않았습니다. 검증 명령이 테스트를 찾는 위치의 새 파일만 실행됩니다.",
  needOutside: (tests) => `직접 띄우지 않은 서버가 필요해 판정에서 빠지는 테스트: ${tests}`,
  noGoal: "주어진 목표가 없습니다. 변경 자체와 그 테스트, 커밋 메시지가 하려는 일을 기준으로 삼으세요.",
}

export const goalWords = (lang: Lang): typeof en => (lang === "ko" ? ko : en)

export const examNeedsSandbox = (): Explained => ({
  message: "An exam runs only in a sandbox, and this machine has none.",
  remedy:
    "`hermes-loop doctor` says how to get one. On a throwaway machine give --disposable all, or else leave out --exam.",
  ko: {
    message: "시험은 샌드박스에서만 돌리는데, 이 컴퓨터에는 샌드박스가 없습니다.",
    remedy:
      "`hermes-loop doctor`가 마련하는 방법을 알려 줍니다. 일회용 머신이면 --disposable all을 주고, 아니면 --exam을 빼세요.",
  },
})

export const examNeedsOutside = (tests: string): Explained => ({
  message: `An exam runs only in the sandbox, and most of the project's tests do not pass there: ${tests}`,
  remedy: "Start what they need with --prepare, name it with --disposable, or leave out --exam.",
  ko: {
    message: `시험은 샌드박스에서만 돌리는데, 프로젝트의 테스트 대부분이 그 안에서 통과하지 못합니다: ${tests}`,
    remedy: "필요한 것을 --prepare로 띄우거나 --disposable로 지정하세요. 아니면 --exam을 빼세요.",
  },
})

export const examNeedsGoal = (): Explained => ({
  message: "An exam is written from a goal, and none was given.",
  remedy: "Add --goal TEXT or --goal-file PATH.",
  ko: {
    message: "시험은 목표를 보고 만드는데, 목표가 없습니다.",
    remedy: "--goal TEXT나 --goal-file PATH를 더하세요.",
  },
})
