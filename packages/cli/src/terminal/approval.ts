/** The changes that wait for a person's yes: the same cards as in the report. */
import { indent, oneLine, someOf } from "@hermes-loop/core/operations/text.ts"
import type { Approval } from "@hermes-loop/core/plugin/approval.ts"
import type { Lang } from "@hermes-loop/core/plugin/exec.ts"
import { type Card, cards, factsOf, stretchesOf } from "@hermes-loop/plugins/reports/approval.ts"
import { wordsFor as reportWords } from "@hermes-loop/plugins/words/reports/index.ts"
import { wordsFor } from "../words/terminal.ts"
import { hanging, type Paint, screenWidth } from "./output.ts"
import { sideBySide } from "./side-by-side.ts"

/** The rest get a line each, and the report shows them whole. */
const MOST_IN_FULL = 12
const INDENT = "     "

const details = ({ first, others }: Card, lang: Lang, paint: Paint): string[] => {
  const words = wordsFor(lang).approval
  const facts = factsOf(first, reportWords(lang)).map(({ tone, text }) =>
    tone ? paint(tone === "bad" ? "red" : "yellow", text) : text,
  )
  const where = [first.iteration !== null && words.madeIn(first.iteration), ...facts].filter(Boolean)
  const places = others.map(({ file, test }) => oneLine(test ?? file ?? ""))
  const hasText = first.before !== null || first.after !== null
  return [
    ...(others.length > 0 ? [hanging(first.text)] : []),
    ...(where.length > 0 ? [where.join(" · ")] : []),
    ...(first.reason ? [`${words.reason}: ${hanging(first.reason)}`] : []),
    ...(first.opinion ? [`${words.opinion}: ${hanging(first.opinion)}`] : []),
    ...(hasText ? sideBySide(stretchesOf(first), [words.before, words.after], screenWidth() - 8, paint) : []),
    ...(places.length > 0 ? [paint("dim", `${words.likewise}: ${someOf(places)}`)] : []),
  ]
}

export const approvalLines = (approval: Approval, lang: Lang, paint: Paint): string[] =>
  cards(approval).flatMap((card, index) => [
    `  ${paint("bold", `${index + 1}. ${hanging(card.title, INDENT.length)}`)}`,
    ...(index < MOST_IN_FULL ? details(card, lang, paint).map((line) => indent(line, INDENT)) : []),
  ])
