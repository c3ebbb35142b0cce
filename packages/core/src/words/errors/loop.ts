/** A loop is not in a state for what was asked. */
import type { Explained } from "../../domain/errors.ts"

export const calledByAgent = (id: string): Explained => ({
  message: `${id} is running you as its agent. Only a person can start, step, steer, stop, approve or change a loop here.`,
  remedy: "End your turn as the prompt says. If you need a decision or a permission, make the verdict blocked.",
  ko: {
    message: `당신은 ${id} 루프의 에이전트입니다. 여기서 루프를 시작, 진행, 중단, 승인하거나 바꾸는 일은 사용자만 할 수 있습니다.`,
    remedy: "프롬프트가 말한 대로 차례를 끝내세요. 결정이나 허락이 필요하면 판정을 blocked로 적으세요.",
  },
})

export const folderInUse = (id: string, folder: string): Explained => ({
  message: `${id} is running in ${folder}.`,
  remedy: `Wait for it, end it with \`hermes-loop stop ${id}\`, or give a new loop its own folder with --worktree.`,
  ko: {
    message: `${id} 루프가 ${folder}에서 실행 중입니다.`,
    remedy: `끝나기를 기다리거나, \`hermes-loop stop ${id}\`로 멈추거나, 새 루프에 --worktree로 따로 폴더를 주세요.`,
  },
})

export const onOtherBranch = (folder: string, current: string, branch: string): Explained => ({
  message: `${folder} is on ${current}, not on the loop's branch. Nothing was recorded.`,
  remedy: `Run \`git switch ${branch}\` there and repeat the command.`,
  ko: {
    message: `${folder}은(는) 루프의 브랜치가 아니라 ${current}에 있습니다. 아무것도 기록하지 않았습니다.`,
    remedy: `그곳에서 \`git switch ${branch}\`를 실행하고 명령을 다시 실행하세요.`,
  },
})
