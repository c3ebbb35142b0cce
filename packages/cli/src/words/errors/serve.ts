/** The live page cannot be served. */
import type { Explained } from "@hermes-loop/core/operations/errors.ts"

export const startedByAgent = (variable: string): Explained => ({
  message: `An agent cannot start the live page, since its address lets the holder approve changes. (${variable} is set.)`,
  remedy: "Ask the person to run `hermes-loop serve` in a terminal of their own.",
  ko: {
    message: `라이브 페이지의 주소를 가지면 변경을 승인할 수 있으므로 에이전트는 시작할 수 없습니다. (${variable} 변수가 설정되어 있습니다.)`,
    remedy: "사용자에게 자신의 터미널에서 `hermes-loop serve`를 실행해 달라고 하세요.",
  },
})

export const cannotListen = (port: number, cause: string): Explained => ({
  message: `Port ${port} cannot be used: ${cause}`,
  remedy: "Give another --port, or leave it out to get a free one.",
  ko: {
    message: `${port}번 포트를 쓸 수 없습니다: ${cause}`,
    remedy: "다른 --port를 주거나, 생략해서 빈 포트를 받으세요.",
  },
})
