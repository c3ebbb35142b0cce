/** A file cannot be read or written. */
import type { Explained } from "../../domain/errors.ts"

export const FREE_SPACE = {
  en: "The disk is full. Free some space and repeat the command: finished iterations are kept.",
  ko: "디스크가 가득 찼습니다. 공간을 비우고 명령을 다시 실행하세요. 끝난 반복은 보존됩니다.",
}

export const fileFailed = (message: string, diskIsFull: boolean): Explained => ({
  message,
  remedy: diskIsFull ? FREE_SPACE.en : "Check that path and its permissions.",
  ko: { message, remedy: diskIsFull ? FREE_SPACE.ko : "그 경로와 권한을 확인하세요." },
})
