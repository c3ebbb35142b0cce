/** Why `check` cannot do what it was asked. */
import type { Explained } from "../../domain/errors.ts"

export const flagNotWithALoop = (flag: string): Explained => ({
  message: `${flag} does not go with a loop, which has its own settings.`,
  remedy: "Leave out the ID, or change the settings with resume.",
  ko: {
    message: `루프에는 자체 설정이 있어 ${flag}을(를) 함께 쓸 수 없습니다.`,
    remedy: "ID를 빼거나 resume으로 설정을 바꾸세요.",
  },
})

export const flagNeedsABase = (flag: string): Explained => ({
  message: `${flag} needs a commit to compare with.`,
  remedy: "Add --base REF, or leave it out.",
  ko: {
    message: `${flag}에는 비교할 시작점이 필요합니다.`,
    remedy: "--base REF를 더하거나 이 플래그를 빼세요.",
  },
})

export const noChecks = (): Explained => ({
  message: "There is nothing to check: no test command was found.",
  remedy: "Give --verify, or add a source to hermes-loop.config.ts.",
  ko: {
    message: "테스트 명령을 찾지 못해 검증할 것이 없습니다.",
    remedy: "--verify를 주거나 hermes-loop.config.ts에 소스를 추가하세요.",
  },
})
