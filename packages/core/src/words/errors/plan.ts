/** A plan cannot do what was asked. */
import type { Explained } from "../../domain/errors.ts"

export const planIsRunning = (id: string): Explained => ({
  message: `${id} is running.`,
  remedy: `Follow it with \`hermes-loop wait ${id}\`, or end it with \`hermes-loop stop ${id}\`.`,
  ko: {
    message: `${id} 계획이 실행 중입니다.`,
    remedy: `\`hermes-loop wait ${id}\`로 기다리거나 \`hermes-loop stop ${id}\`로 끝내세요.`,
  },
})

const leaveItOut = (message: string, ko: string): Explained => ({
  message,
  remedy: "Leave it out.",
  ko: { message: ko, remedy: "이 플래그를 빼세요." },
})

export const noteWithoutTask = (): Explained =>
  leaveItOut("--note is for an open task, and there is none.", "--note는 남은 작업에 전하는데, 남은 작업이 없습니다.")

export const jobsInAFile = (): Explained =>
  leaveItOut(
    "--jobs is for a folder of goals that do not depend on each other. These tasks build on each other.",
    "--jobs는 서로 의존하지 않는 목표의 폴더에만 씁니다. 이 작업들은 앞 작업 위에 이어집니다.",
  )

export const folderNeedsWorktrees = (): Explained =>
  leaveItOut(
    "--no-worktree does not fit a folder: each goal has a worktree.",
    "폴더의 목표는 각자 워크트리를 쓰므로 --no-worktree를 쓸 수 없습니다.",
  )

export const cannotMove = (id: string, flag: string): Explained =>
  leaveItOut(`${id} has begun, and ${flag} would move it.`, `${id} 계획은 이미 시작해서 ${flag}로 옮길 수 없습니다.`)

export const hasItsStart = (id: string): Explained =>
  leaveItOut(
    `--from is for a new plan, and ${id} has already started.`,
    `--from은 새 계획에만 쓰는데, ${id} 계획은 이미 시작점이 있습니다.`,
  )

export const needsWorktree = (flag: string): Explained =>
  leaveItOut(`${flag} is for --worktree.`, `${flag}은(는) --worktree와 함께 씁니다.`)
