import { someOf } from "@hermes-loop/core/domain/text.ts"
import { cleanIn } from "@hermes-loop/core/operations/clean.ts"
import type { Command } from "../command.ts"
import { withoutExtensions, workbench } from "../layers.ts"
import { inProject } from "../project.ts"
import { inLanguage, language } from "../terminal/language.ts"
import { hanging, print, printJson } from "../terminal/output.ts"

export const clean: Command = inProject(function* ({ operands: [id], flags }) {
  const { provide } = yield* workbench({ extensions: withoutExtensions({}), lang: language(), mode: "quiet" })
  const { removed, kept } = yield* provide(cleanIn(flags.json ? "en" : language(), id))
  const lines = [
    ...removed.map((path) => `${inLanguage(["Removed", "삭제:"])} ${hanging(path)}`),
    ...kept.flatMap(({ path, reason, files = [] }) => [
      `${inLanguage(["Kept", "보존:"])} ${hanging(`${path}: ${reason}`)}`,
      ...(files.length > 0 ? [`  ${hanging(someOf(files, 20))}`] : []),
    ]),
  ]
  if (flags.json) printJson({ removed, kept })
  else print(lines.join("\n") || inLanguage(["There is nothing to remove.", "지울 것이 없습니다."]))
  return 0
})
