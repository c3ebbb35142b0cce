import { cleanIn } from "@hermes-loop/core/operations/clean.ts"
import { someOf } from "@hermes-loop/core/operations/text.ts"
import type { Command } from "../command.ts"
import { withoutExtensions, workbench } from "../layers.ts"
import { inProject } from "../project.ts"
import { language } from "../terminal/language.ts"
import { hanging, print, printJson } from "../terminal/output.ts"
import { commandWords } from "../words/commands.ts"

export const clean: Command = inProject(function* ({ operands: [id], flags }) {
  const { provide } = yield* workbench({ extensions: withoutExtensions({}), lang: language(), mode: "quiet" })
  const { removed, kept } = yield* provide(cleanIn(flags.json ? "en" : language(), id))
  const say = commandWords(language()).clean
  const lines = [
    ...removed.map((path) => `${say.removed} ${hanging(path)}`),
    ...kept.flatMap(({ path, reason, files = [] }) => [
      `${say.kept} ${hanging(`${path}: ${reason}`)}`,
      ...(files.length > 0 ? [`  ${hanging(someOf(files, 20))}`] : []),
    ]),
  ]
  if (flags.json) printJson({ removed, kept })
  else print(lines.join("\n") || say.nothing)
  return 0
})
