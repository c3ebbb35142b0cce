/** GOAL.md cannot be read. */
import type { Explained } from "../../domain/errors.ts"

export const notUtf8 = (file: string): Explained => ({
  message: `${file} is not UTF-8 text.`,
  remedy: "Save it as UTF-8.",
  ko: { message: `${file}은(는) UTF-8 텍스트가 아닙니다.`, remedy: "UTF-8로 저장하세요." },
})

const pastLimit = (file: string, limit: string, inKorean: string): Explained => ({
  message: `${file} is past the limit of ${limit}.`,
  remedy: "Shorten it, or delete it to have it written again.",
  ko: { message: `${file} 파일이 한도(${inKorean})를 넘습니다.`, remedy: "줄이거나, 다시 만들어지도록 지우세요." },
})

export const tooManyBytes = (file: string): Explained => pastLimit(file, "8 MiB", "8 MiB")

export const tooManyBoxes = (file: string): Explained => pastLimit(file, "200 conditions", "완료 조건 200개")
