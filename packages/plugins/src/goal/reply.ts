import type { CheckContext, Question } from "@hermes-loop/core/plugin/check-context.ts"
import type { Writer } from "@hermes-loop/core/plugin/toolchain.ts"
import { WORDS } from "../words/reviewer.ts"

type Reply = { readonly text: string } | { readonly failure: string }

export const lastLines = (text: string): string => text.trim().slice(-300)

/** A command gets the prompt on stdin. */
export const replyOf = async (
  ctx: CheckContext,
  writer: Writer,
  question: Pick<Question, "prompt" | "writesTests">,
): Promise<Reply> => {
  if ("agent" in writer) {
    const { message = "", failure } = await ctx.ask({ ...writer, ...question })
    return failure ? { failure: [failure.message, failure.remedy].filter(Boolean).join(" ") } : { text: message }
  }
  const { exitCode, stdout, stderr } = await ctx.exec(writer.command, { stdin: question.prompt })
  return exitCode === 0 ? { text: stdout } : { failure: WORDS[ctx.lang].exited(exitCode, lastLines(stderr || stdout)) }
}
