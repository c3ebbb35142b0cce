/** A note cannot be handed to an agent. */
import type { Explained } from "../../domain/errors.ts"

export const emptyNote = (): Explained => ({
  message: "The note is empty.",
  remedy: "Say what the agent should know or do.",
  ko: { message: "메모가 비어 있습니다.", remedy: "에이전트가 알아야 하거나 해야 할 일을 적으세요." },
})

export const noteTooLong = (): Explained => ({
  message: "The note is past the limit of 4 KiB.",
  remedy: "Put the detail in a file, and name that file in the note.",
  ko: {
    message: "메모가 4 KiB 한도를 넘습니다.",
    remedy: "자세한 내용은 파일에 적고, 메모에서는 그 파일을 가리키세요.",
  },
})

export const noNextIteration = (id: string, reason: string): Explained => ({
  message: `${id} has stopped (${reason}), so it has no next iteration.`,
  remedy: `Reopen it with: hermes-loop resume ${id} --note "…"`,
  ko: {
    message: `${id} 루프는 멈춰서(${reason}) 다음 반복이 없습니다.`,
    remedy: `다시 열려면: hermes-loop resume ${id} --note "…"`,
  },
})

export const noTaskUnderWay = (id: string): Explained => ({
  message: `No task of ${id} is under way, so it has no next iteration.`,
  remedy: `Continue with: hermes-loop resume ${id} --note "…"`,
  ko: {
    message: `${id} 계획에 진행 중인 작업이 없어 다음 반복이 없습니다.`,
    remedy: `이어 가려면: hermes-loop resume ${id} --note "…"`,
  },
})
