/** `draft` gives no plan. */
import type { Explained } from "../../domain/errors.ts"

export const outputExists = (path: string): Explained => ({
  message: `${path} exists, and draft overwrites no file.`,
  remedy: "Name another with --output.",
  ko: {
    message: `${path}이(가) 이미 있습니다. draft는 파일을 덮어쓰지 않습니다.`,
    remedy: "--output으로 다른 이름을 주세요.",
  },
})

export const agentGaveNoDraft = (cause: string): Explained => ({
  message: `The agent wrote no plan: ${cause}`,
  remedy: "Fix that, and repeat the command.",
  ko: { message: `에이전트가 계획을 쓰지 못했습니다: ${cause}`, remedy: "원인을 해결한 뒤 명령을 다시 실행하세요." },
})

export const draftUnreadable = (cause: string, kept: string | undefined): Explained => ({
  message: `The agent's plan cannot be run. ${cause}`,
  remedy: kept
    ? `Fix it by hand, or repeat the command. It is in ${kept}`
    : "Repeat the command, or try another agent.",
  ko: {
    message: `에이전트가 쓴 계획을 실행할 수 없습니다. ${cause}`,
    remedy: kept
      ? `직접 고치거나 명령을 다시 실행하세요. 초안: ${kept}`
      : "명령을 다시 실행하거나 다른 에이전트를 쓰세요.",
  },
})
