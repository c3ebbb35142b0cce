/** What every built-in source says of how its command ended. */
import type { Sentence } from "./sentence.ts"

export const exited = (exitCode: number): Sentence => ({ en: `exit ${exitCode}`, ko: `종료 코드 ${exitCode}` })

export const noTask = (task: string): Sentence => ({
  en: `there is no script or task "${task}"`,
  ko: `"${task}" 스크립트나 태스크가 없습니다`,
})

export const notFound: Sentence = { en: "command not found (exit 127)", ko: "명령을 찾을 수 없습니다 (종료 코드 127)" }

export const notExecutable: Sentence = {
  en: "the command cannot be executed (exit 126)",
  ko: "명령을 실행할 수 없습니다 (종료 코드 126)",
}
