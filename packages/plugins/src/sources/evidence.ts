/** What the built-in sources say in the same way. */
import type { CheckContext, Evidence, ExecResult } from "hermes-loop"
import type { Words } from "../formats/unreadable.ts"

const TAIL = 3000

const tail = (text: string): string => {
  const end = Bun.stripANSI(text.slice(-4 * TAIL)).trim()
  return end.length > TAIL ? `…${end.slice(-TAIL)}` : end
}

export const outputOf = ({ stdout, stderr }: ExecResult): string | undefined =>
  [tail(stdout), tail(stderr)].filter(Boolean).join("\n") || undefined

export const exited = ({ exitCode }: ExecResult): Words => ({ en: `exit ${exitCode}`, ko: `종료 코드 ${exitCode}` })

export const failure = (ctx: CheckContext, status: "fail" | "error", words: Words, result: ExecResult): Evidence => ({
  status,
  summary: words[ctx.lang],
  output: outputOf(result),
})

/** The shell's codes for a program that is missing or cannot be executed. */
export const couldNotStart = (ctx: CheckContext, result: ExecResult): Evidence | undefined => {
  if (result.exitCode !== 126 && result.exitCode !== 127) return undefined
  const words =
    result.exitCode === 127
      ? { en: "command not found (exit 127)", ko: "명령을 찾을 수 없습니다 (종료 코드 127)" }
      : { en: "the command cannot be executed (exit 126)", ko: "명령을 실행할 수 없습니다 (종료 코드 126)" }
  return failure(ctx, "error", words, result)
}

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`

/** Joins the parts of a summary, leaving out those that do not apply. */
export const summarize = (ctx: CheckContext, parts: readonly (Words | false | undefined)[]): string =>
  parts.flatMap((part) => (part ? [part[ctx.lang]] : [])).join("; ")
