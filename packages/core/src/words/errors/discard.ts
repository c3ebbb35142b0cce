/** `discard` would lose something, or has nothing to remove. */
import type { Explained } from "../../domain/errors.ts"
import { commandLine } from "../../domain/text.ts"

export const holdsOnlyCopy = (worktree: string, files: string): Explained => ({
  message: `The worktree stays, since it holds the only copy of ${files}.`,
  remedy: `In ${worktree}, commit what is work and move or delete the rest. Then repeat the command.`,
  ko: {
    message: `워크트리를 지우지 않았습니다. 다른 곳에 없는 파일이 있습니다: ${files}.`,
    remedy: `${worktree}에서 작업물은 커밋하고 나머지는 옮기거나 지운 뒤 명령을 다시 실행하세요.`,
  },
})

export const stillRunning = (id: string): Explained => ({
  message: `${id} is running.`,
  remedy: `End it first: ${commandLine("stop", id)}`,
  ko: { message: `${id} 루프가 실행 중입니다.`, remedy: `먼저 끝내세요: ${commandLine("stop", id)}` },
})

export const partOfPlan = (id: string, planId: string): Explained => ({
  message: `${id} is a task of ${planId}, whose tasks build on each other.`,
  remedy: `Discard them all with: ${commandLine("discard", planId)}`,
  ko: {
    message: `${id} 루프는 ${planId} 계획의 작업이고, 작업들은 서로 이어져 있습니다.`,
    remedy: `모두 폐기하려면: ${commandLine("discard", planId)}`,
  },
})

export const nothingOutsideGit = (id: string): Explained => ({
  message: `${id} ran outside git, so it has no branch or worktree to remove.`,
  remedy: "Its work is in the folder itself.",
  ko: {
    message: `${id} 루프는 git 밖에서 실행되어 지울 브랜치나 워크트리가 없습니다.`,
    remedy: "작업 결과는 폴더에 그대로 있습니다.",
  },
})

export const nowhereToGoBack = (project: string, branch: string): Explained => ({
  message: `${project} is on ${branch}, and has no commit from before it to go back to.`,
  remedy: "Switch to another branch, and repeat the command.",
  ko: {
    message: `${project}이(가) ${branch} 브랜치에 있고, 돌아갈 이전 커밋이 없습니다.`,
    remedy: "다른 브랜치로 옮긴 뒤 명령을 다시 실행하세요.",
  },
})
