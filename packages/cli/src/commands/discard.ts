import { discard as discardWork } from "@hermes-loop/core/operations/discard.ts"
import { find } from "@hermes-loop/core/operations/find.ts"
import type { Command } from "../command.ts"
import { withoutExtensions, workbench } from "../layers.ts"
import { inItsLanguage, inProject } from "../project.ts"
import { language } from "../terminal/language.ts"
import { hanging, print, printJson } from "../terminal/output.ts"
import { commandWords } from "../words/commands.ts"

export const discard: Command = inProject(function* ({ operands: [id], flags }) {
  const found = yield* inItsLanguage(find(id))
  const { provide } = yield* workbench({ extensions: withoutExtensions({}), lang: language(), mode: "quiet" })
  const result = yield* provide(discardWork(found))
  const block = (title: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [title, ...lines.map((line) => `  ${hanging(line, 4)}`)] : []
  const say = commandWords(language()).discard
  const lines = [
    ...(result.removed.length > 0 ? block(say.removed, result.removed) : [say.nothing]),
    ...block(
      say.kept,
      result.kept.map(({ restore }) => restore),
    ),
  ]
  if (flags.json) printJson(result)
  else print(lines.join("\n"))
  return 0
})
