/** There is nothing that `approve` can accept. */
import type { Explained } from "../../domain/errors.ts"
import { commandLine } from "../../domain/text.ts"

export const nothingPending = (id: string): Explained => ({
  message: `${id} is not waiting for an approval.`,
  remedy: `\`${commandLine("status", id)}\` says where it stands.`,
  ko: {
    message: `${id} 루프는 승인을 기다리고 있지 않습니다.`,
    remedy: `지금 상태는 \`${commandLine("status", id)}\`로 확인하세요.`,
  },
})

export const changedSinceJudged = (id: string): Explained => ({
  message: `The work of ${id} has changed since it was judged, so nothing was approved.`,
  remedy: `Undo that change, or have the work judged as it is now with \`${commandLine("resume", id)}\`.`,
  ko: {
    message: `판정한 뒤에 ${id} 루프의 작업이 바뀌어 아무것도 승인하지 않았습니다.`,
    remedy: `그 변경을 되돌리거나, \`${commandLine("resume", id)}\`로 지금 내용을 다시 판정받으세요.`,
  },
})

export const otherChanges = (id: string): Explained => ({
  message: `${id} is waiting on other changes than those of that digest, so nothing was approved.`,
  remedy: `Read them with \`${commandLine("status", id)}\`.`,
  ko: {
    message: `${id}에서 승인을 기다리는 변경이 그 다이제스트의 변경과 달라 아무것도 승인하지 않았습니다.`,
    remedy: `\`${commandLine("status", id)}\`로 내용을 확인하세요.`,
  },
})

export const noTaskPending = (id: string): Explained => ({
  message: `No task of ${id} is waiting for an approval.`,
  remedy: `\`hermes-loop status ${id}\` says where it stands.`,
  ko: {
    message: `${id} 계획에는 승인을 기다리는 작업이 없습니다.`,
    remedy: `지금 상태는 \`hermes-loop status ${id}\`로 확인하세요.`,
  },
})
