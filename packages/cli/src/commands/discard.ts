import { discard as discardWork } from "@hermes-loop/core/operations/discard.ts"
import { findSubject } from "@hermes-loop/core/plan/subject.ts"
import type { Command } from "../command.ts"
import { withoutExtensions, workbench } from "../layers.ts"
import { inProject } from "../project.ts"
import { inLanguage, language, useLanguage } from "../terminal/language.ts"
import { hanging, print, printJson } from "../terminal/output.ts"

export const discard: Command = inProject(function* ({ operands: [id], flags }) {
  const { found } = yield* findSubject(id)
  useLanguage("contract" in found ? found.contract.lang : found.lang)
  const { provide } = yield* workbench({ extensions: withoutExtensions({}), lang: language(), mode: "quiet" })
  const result = yield* provide(discardWork(found))
  const block = (title: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [title, ...lines.map((line) => `  ${hanging(line, 4)}`)] : []
  const lines = [
    ...block(inLanguage(["Removed:", "지운 것:"]), result.removed),
    ...(result.removed.length === 0
      ? [inLanguage(["There is nothing left to remove.", "지울 것이 남아 있지 않습니다."])]
      : []),
    ...block(
      inLanguage(["The work is kept under refs. To get it back:", "작업 결과는 ref에 보존됩니다. 되찾으려면:"]),
      result.kept.map(({ restore }) => restore),
    ),
  ]
  if (flags.json) printJson(result)
  else print(lines.join("\n"))
  return 0
})
