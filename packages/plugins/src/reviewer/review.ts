import type { CheckContext, Evidence } from "@hermes-loop/core/plugin/source.ts"
import { WORDS } from "../words/reviewer.ts"
import { readAnswer } from "./answer.ts"
import type { Reader } from "./index.ts"
import { promptFor } from "./prompt.ts"

type Reply = { readonly text: string } | { readonly failure: string }

const lastLines = (text: string): string => text.trim().slice(-300)

const reply = async (ctx: CheckContext, reader: Reader, prompt: string): Promise<Reply> => {
  if ("agent" in reader) {
    const { message = "", failure } = await ctx.ask({ ...reader, prompt })
    return failure ? { failure: [failure.message, failure.remedy].filter(Boolean).join(" ") } : { text: message }
  }
  const { exitCode, stdout, stderr } = await ctx.exec(reader.command, { stdin: prompt })
  return exitCode === 0 ? { text: stdout } : { failure: WORDS[ctx.lang].exited(exitCode, lastLines(stderr || stdout)) }
}

export const review = async (ctx: CheckContext, reader: Reader): Promise<Evidence> => {
  const say = WORDS[ctx.lang]
  const given = await reply(ctx, reader, await promptFor(ctx))
  if ("failure" in given) return { status: "error", summary: given.failure }
  const answer = readAnswer(given.text)
  if (!answer) return { status: "error", summary: say.noAnswer, output: lastLines(given.text) }

  const { verdict, findings } = answer
  const opinions = Object.fromEntries(
    ctx.testChanges.flatMap(({ digest }, index) => {
      const opinion = answer.opinions.get(index + 1)
      return opinion ? [[digest, opinion]] : []
    }),
  )
  if (verdict === "accept") return { status: "pass", summary: say.accepted, findings, opinions }
  // With nothing to act on, sending the claim back would only waste a call of the agent.
  if (findings.length === 0) return { status: "error", summary: say.noFinding, opinions }
  return { status: "fail", summary: say.revise(findings.length), findings, opinions }
}
