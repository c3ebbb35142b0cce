import type { CheckContext, Evidence } from "@hermes-loop/core/plugin/source.ts"
import type { Writer } from "@hermes-loop/core/plugin/toolchain.ts"
import { WORDS } from "../words/reviewer.ts"
import { readAnswer } from "./answer.ts"
import { lastLines, replyOf } from "./reply.ts"
import { promptFor } from "./review-prompt.ts"

export const review = async (ctx: CheckContext, writer: Writer): Promise<Evidence> => {
  const say = WORDS[ctx.lang]
  const given = await replyOf(ctx, writer, { prompt: await promptFor(ctx), writesTests: ctx.brief?.runsTests })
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
