/** There is no stop to wait for. */
import type { Explained } from "../../domain/errors.ts"

export const interrupted = (id: string, resume: string): Explained => ({
  message: `${id} was interrupted, and is not running now.`,
  remedy: `Continue with: ${resume}`,
  ko: { message: `${id}은(는) 중단되었고 지금 실행 중이 아닙니다.`, remedy: `이어 가려면: ${resume}` },
})
