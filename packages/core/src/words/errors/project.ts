/** Why the project cannot be found or read. */
import type { Explained } from "../../domain/errors.ts"

export const notAFolder = (path: string): Explained => ({
  message: `${path} is not a folder.`,
  remedy: "Give --project-dir an existing folder.",
  ko: { message: `${path}은(는) 폴더가 아닙니다.`, remedy: "--project-dir에 있는 폴더를 지정하세요." },
})

export const gitRefusesCheckout = (complaint: string): Explained => ({
  message: `git: ${complaint}`,
  remedy: "Run hermes-loop in a checkout where `git status` works.",
  ko: { message: `git: ${complaint}`, remedy: "`git status`가 동작하는 체크아웃에서 hermes-loop를 실행하세요." },
})

export const gitDoesNotStart = (cause: string): Explained => ({
  message: `Cannot run git: ${cause}`,
  remedy: "Install git 2.31 or later.",
  ko: { message: `git을 실행할 수 없습니다: ${cause}`, remedy: "git 2.31 이상을 설치하세요." },
})
