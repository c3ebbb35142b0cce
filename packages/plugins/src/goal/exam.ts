import type { Examined } from "@hermes-loop/core/plugin/examiner.ts"
import type { CheckContext } from "@hermes-loop/core/plugin/source.ts"
import type { Writer } from "@hermes-loop/core/plugin/toolchain.ts"
import Handlebars from "handlebars"
import { readNotes } from "./answer.ts"
import source from "./exam.hbs" with { type: "text" }
import { replyOf } from "./reply.ts"

const template = Handlebars.compile(source, { noEscape: true })

export const writeExam = async (ctx: CheckContext, writer: Writer): Promise<Examined> => {
  const { goal, conditions, lang, brief } = ctx
  const prompt = template({ ...brief, goal, conditions, korean: lang === "ko" })
  const reply = await replyOf(ctx, writer, { prompt, writesTests: true })
  return "failure" in reply ? reply : { notes: readNotes(reply.text) }
}
