/** How `check` answers: for a terminal, or as Markdown for a job's summary. */

import type { Checked } from "@hermes-loop/core/operations/check-types.ts"
import { describeFailures, indent } from "@hermes-loop/core/operations/text.ts"
import type { Approval } from "@hermes-loop/core/plugin/approval.ts"
import type { Lang } from "@hermes-loop/core/plugin/exec.ts"
import { approvalMarkdown, attentionMarkdown } from "@hermes-loop/plugins/reports/markdown/summary.ts"
import { commandWords } from "../words/commands.ts"
import { wordsFor } from "../words/terminal.ts"
import { approvalLines } from "./approval.ts"
import { attentionLines, headline } from "./ending.ts"
import { hanging, type Paint } from "./output.ts"
import { secondOpinionLines } from "./second-opinion.ts"
import { checkLine } from "./summary.ts"

/** The sentences of pending items come last among the refusals, and are shown as items. */
const refusalsIn = ({ refusals, approval }: Checked): readonly string[] =>
  approval?.state === "pending" ? [] : refusals

const answers = ({ digest }: Approval, lang: Lang): { readonly label: string; readonly line: string }[] => [
  { label: wordsFor(lang).yes, line: `--approve ${digest}` },
]

export const checkedLines = (checked: Checked, lang: Lang, paint: Paint): string[] => {
  const { checks, approval, attention, proof, proofDetail, upkeep, outcome } = checked
  const words = wordsFor(lang)
  const say = commandWords(lang).check
  const failures = describeFailures(checks, 8000)
  const asking = (pending: Approval): string[] => [
    "",
    paint("yellow", words.awaitsApproval),
    ...approvalLines(pending, lang, paint),
    "",
    `${say.toAccept} --approve ${pending.digest}`,
    say.toRefuse,
  ]
  return [
    ...checks.map((check) => checkLine(check, words, paint)),
    ...(failures ? ["", indent(failures), ""] : []),
    ...refusalsIn(checked).map((text) => `${paint("red", "✗")} ${hanging(text)}`),
    ...secondOpinionLines({ ...checked, lang }, paint),
    ...upkeep.map(({ text }) => paint("dim", `  ${hanging(text)}`)),
    ...attentionLines(attention, words, paint),
    ...(approval?.state === "pending" ? asking(approval) : []),
    ...(approval?.state === "given" ? [`${paint("green", "✓")} ${say.approved}: ${approval.digest}`] : []),
    ...(outcome ? [headline({ outcome, finishReason: "goal-met", lang }, paint)] : []),
    ...(proof ? [`  ${words.proof}: ${words.grade[proof]}. ${hanging(proofDetail ?? "")}`] : []),
  ]
}

export const checkedMarkdown = (checked: Checked, lang: Lang): string => {
  const { approval, attention } = checked
  const rest = { ...checked, refusals: refusalsIn(checked), approval: null, attention: [] }
  return [
    // An indented block shows any text as it is.
    indent(checkedLines(rest, lang, (_, text) => text).join("\n"), "    "),
    approval && approvalMarkdown(approval, lang, approval.state === "pending" ? answers(approval, lang) : []),
    attentionMarkdown(attention, lang),
  ]
    .filter(Boolean)
    .join("\n\n")
}
