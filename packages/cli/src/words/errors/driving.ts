/** A loop or a plan cannot be driven. */

import type { Explained } from "@hermes-loop/core/operations/errors.ts"
import { shellQuote } from "@hermes-loop/core/operations/text.ts"

export const hasItsStart = (): Explained => ({
  message: "--from is for a new loop, and this one has already started.",
  remedy: "Give a goal in place of the ID.",
  ko: {
    message: "--from은 새 루프에만 쓰는데, 이 루프는 이미 시작점이 있습니다.",
    remedy: "ID 대신 목표를 주세요.",
  },
})

export const detachNeedsAgent = (): Explained => ({
  message: "--detach is for a loop that starts its own agent, and this one is advanced with step.",
  remedy: "Name an agent too, with --agent or --agent-cmd.",
  ko: {
    message: "--detach는 에이전트를 직접 실행하는 루프에만 쓰는데, 이 루프는 step으로 진행합니다.",
    remedy: "--agent나 --agent-cmd로 에이전트도 지정하세요.",
  },
})

export const nothingToRun = (): Explained => ({
  message: "A goal or a loop's ID is needed.",
  remedy: 'Usage: run "the goal", or run ID.',
  ko: { message: "목표나 루프의 ID가 필요합니다.", remedy: '사용법: run "목표" 또는 run ID' },
})

export const shortIdAsGoal = (text: string, id: string): Explained => ({
  message: `"${text}" is the short ID of a loop or a plan, and run would take it for a goal.`,
  remedy: `For that one: hermes-loop run ${id}. For a new loop with this goal: --goal ${text}.`,
  ko: {
    message: `"${text}"은(는) 루프나 계획의 짧은 ID인데, run은 이것을 목표로 받아들입니다.`,
    remedy: `그것을 실행하려면: hermes-loop run ${id}. 이것이 새 목표라면: --goal ${text}`,
  },
})

export const noPlanGiven = (): Explained => ({
  message: "A plan's file, or a folder of goals, is needed.",
  remedy: "Usage: plan plan.md",
  ko: { message: "계획 파일이나 목표 폴더가 필요합니다.", remedy: "사용법: plan plan.md" },
})

export const driverDidNotStart = (said: string, command: string): Explained => ({
  message: `The background run did not start.\n${said}`,
  remedy: `Fix that, and go on with: ${command}`,
  ko: { message: `백그라운드 실행이 시작되지 않았습니다.\n${said}`, remedy: `고친 뒤 이어 가려면: ${command}` },
})

export const anotherStepRuns = (command: string): Explained => ({
  message: "An earlier step is still being judged, so this one was not recorded.",
  remedy: `Edit nothing, and wait for its answer with: ${command}`,
  ko: {
    message: "앞선 step을 아직 판정하는 중이라 이번 것은 기록하지 않았습니다.",
    remedy: `아무것도 고치지 말고, 다음 명령으로 그 답을 기다리세요: ${command}`,
  },
})

export const stepWasKilled = (): Explained => ({
  message: "The background process that judged this claim was killed, by a person or for lack of memory.",
  remedy: "Run the same command again. The work is still in the folder, and a finished review is kept.",
  ko: {
    message: "이 주장을 판정하던 백그라운드 프로세스가 사람에 의해, 또는 메모리가 모자라 강제 종료되었습니다.",
    remedy: "같은 명령을 다시 실행하세요. 작업은 폴더에 그대로 있고, 끝난 리뷰는 보관됩니다.",
  },
})

export const planCannotGoOn = (id: string, path: string): Explained => ({
  message: `${id} cannot go on: it was discarded, or ${path} now holds another plan or belongs to another checkout.`,
  remedy: `To run that as it is now: hermes-loop plan ${shellQuote(path)}`,
  ko: {
    message: `${id} 계획은 이어 갈 수 없습니다. 폐기되었거나, ${path}이(가) 이제 다른 계획이거나 다른 체크아웃의 것입니다.`,
    remedy: `지금 내용대로 실행하려면: hermes-loop plan ${shellQuote(path)}`,
  },
})

export const dropFromPlan = (source: string): Explained => ({
  message: "--drop-condition is for a loop, and this is a plan.",
  remedy: `Take the box out of ${source}, and leave the flag out.`,
  ko: {
    message: "--drop-condition은 루프에만 쓰는데, 이것은 계획입니다.",
    remedy: `${source}에서 그 체크박스를 지우고 이 플래그를 빼세요.`,
  },
})
