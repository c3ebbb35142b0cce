import type { Lang } from "@hermes-loop/core/plugin/exec.ts"

const en = {
  accepted: "the reviewer accepts the work",
  revise: (n: number): string => `the reviewer has ${n} finding${n === 1 ? "" : "s"}`,
  exited: (code: number, said: string): string => `its command exited with ${code}${said && `: ${said}`}`,
  noAnswer: "the reviewer did not end with a review block that says accept or revise",
  noFinding: "the reviewer did not accept the work, and named no finding",
}

const ko: typeof en = {
  accepted: "리뷰어가 작업을 수락했습니다",
  revise: (n) => `리뷰어의 지적 ${n}건`,
  exited: (code, said) => `명령이 종료 코드 ${code}번으로 끝났습니다${said && `: ${said}`}`,
  noAnswer: "리뷰어의 답이 accept나 revise가 적힌 리뷰 블록으로 끝나지 않았습니다",
  noFinding: "리뷰어가 작업을 수락하지 않았지만 지적 사항도 적지 않았습니다",
}

export const WORDS: Readonly<Record<Lang, typeof en>> = { en, ko }

/** A field of the review block that the reviewer filled in with "none". */
export const SAYS_NOTHING = /^\(?(none|n\/a|-|없음)?\)?\.?$/i
